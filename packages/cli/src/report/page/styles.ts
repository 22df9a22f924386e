export const styles = `
:root { color-scheme: light dark; --page: #f5f6f8; --card: #fff; --ink: #1b2130; --muted: #586174; --line: #dfe3ea;
  --good: #13703c; --bad: #b3261e; --unsure: #855a00; --blue: #2456c7; --note: #fff8e6; }
@media screen and (prefers-color-scheme: dark) {
  :root { --page: #11141a; --card: #1a1f28; --ink: #e8ebf1; --muted: #a2abbc; --line: #323a48;
    --good: #62d08d; --bad: #ff948b; --unsure: #ecc05c; --blue: #8cb0ff; --note: #292417; }
}
* { box-sizing: border-box; }
body { --tone: var(--blue); margin: 0; background: var(--page); color: var(--ink); overflow-wrap: anywhere;
  font: 16px/1.5 system-ui, -apple-system, "Segoe UI", Roboto, "Liberation Sans", sans-serif; }
main { max-width: 62rem; margin: auto; padding: 2rem 1.25rem 3rem; }
header, section { background: var(--card); border: 1px solid var(--line); border-radius: 12px; padding: 1.5rem; margin-bottom: 1rem; }
header { border-top: 5px solid var(--tone); }
.better { --tone: var(--good); } .worse { --tone: var(--bad); } .cannot-tell { --tone: var(--unsure); }
h1 { margin: .25rem 0 .75rem; font-size: clamp(1.4rem, 4vw, 2rem); line-height: 1.2; color: var(--tone); }
h2 { margin: 0 0 .75rem; font-size: 1.15rem; }
p { margin: .5rem 0; }
.muted, small, dt, th, .facts { color: var(--muted); font-size: .875rem; }
small { display: block; font-size: .8rem; }
.good { color: var(--good); } .bad { color: var(--bad); }
.count { margin-left: .25rem; padding: .1rem .55rem; border: 1px solid var(--line); border-radius: 1rem; font-size: .875rem; }
.publication { font-weight: 600; }
.scores { margin-top: 1.25rem; padding-top: 1rem; border-top: 1px solid var(--line); }
.scores h2 { margin-bottom: .25rem; font-size: .95rem; }
.scores dl { display: grid; grid-template-columns: repeat(3, 1fr); gap: .75rem; margin: 0; }
dd { margin: 0; }
.scores b { display: block; font-size: clamp(1.35rem, 5vw, 2.25rem); line-height: 1.2; }
.scores .change b { color: var(--tone); }
.cautions { background: var(--note); }
.cautions ul { margin: 0; padding-left: 1.25rem; }
.cautions li + li { margin-top: .35rem; }
svg { display: block; width: 100%; overflow: visible; }
text { fill: var(--muted); font-size: 12px; }
.grid { stroke: var(--line); } .zero { stroke: var(--ink); stroke-width: 1.5; }
.interval { height: 56px; margin-top: 1rem; }
.span { stroke: var(--tone); stroke-width: 10; opacity: .4; }
.interval circle { fill: var(--tone); }
figure { margin: 0; }
.plot { padding: .75rem 1.25rem 3.25rem 2.75rem; } .plot > svg { height: 220px; }
polyline { fill: none; stroke-width: 2px; stroke-linejoin: round; vector-effect: non-scaling-stroke; }
polyline.validation { stroke: var(--blue); stroke-width: 2.5px; }
polyline.rolling { stroke: var(--muted); stroke-width: 1.5px; stroke-dasharray: 4 3; }
.check { fill: var(--blue); } .winner { fill: var(--card); stroke: var(--blue); stroke-width: 3; }
.legend, .facts { display: flex; flex-wrap: wrap; gap: 0 1.5rem; font-size: .875rem; }
.legend span::before { content: ""; display: inline-block; width: 1.5rem; margin-right: .4rem; vertical-align: middle; border-top: 3px solid var(--blue); }
.legend .rolling::before { border-top: 2px dashed var(--muted); }
table { width: 100%; border-collapse: collapse; font-size: .925rem; }
th, td { padding: .5rem 1.25rem .5rem 0; text-align: left; vertical-align: top; }
th { font-weight: 600; }
td { border-top: 1px solid var(--line); }
td > div, .content { white-space: pre-wrap; }
.stacked { table-layout: fixed; } .stacked th:first-child { width: 43%; }
.numbers :is(th, td):not(:first-child) { padding: .5rem 0 .5rem .5rem; text-align: right; font-variant-numeric: tabular-nums; }
.numbers tr:last-child { font-weight: 600; }
.tally th:first-child { width: 4.5rem; }
summary { padding: .35rem 0; color: var(--blue); font-size: .875rem; cursor: pointer; }
.bullets { margin: 0; padding: 0; list-style: none; }
.bullets > li { padding: .6rem 0; border-top: 1px solid var(--line); }
.bullets > .against { padding-left: .75rem; border-left: 3px solid var(--bad); }
.bullets p { margin: .15rem 0; }
.flag { color: var(--bad); font-size: .875rem; }
.settings { display: grid; grid-template-columns: fit-content(40%) 1fr; gap: .35rem 1.5rem; align-items: baseline; margin: 0; font-size: .925rem; }
@media screen and (max-width: 40rem) {
  main { padding: .75rem .6rem 2rem; } header, section { padding: 1rem; }
  .numbers { font-size: .8rem; }
  .stacked thead { display: none; }
  .stacked, .stacked tbody, .stacked tr { display: block; }
  .stacked tr { padding: .5rem 0; border-top: 1px solid var(--line); }
  .stacked td { display: grid; grid-template-columns: 4.5rem 1fr; padding: .1rem 0; border: 0; }
  .stacked td::before { content: attr(data-label); color: var(--muted); font-size: .8rem; line-height: 1.75; }
}
@media print {
  html { font-size: 13px; } body { background: none; font-size: 1rem; } main { padding: 0; }
  section { padding: .75rem 0; border: 0; } .cautions { background: none; }
  header, figure, tr, li { break-inside: avoid; } h2 { break-after: avoid; }
}
`;
