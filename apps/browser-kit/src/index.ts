export { accessibilityFindings } from './accessibility-findings.ts';
export { launchChromium } from './launch-chromium.ts';
