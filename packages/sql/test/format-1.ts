/** Undoes format 2, in a store whose runs have no pieces. */
export const backToFormat1 = `
  drop table ace_pieces; drop table ace_run_terms; drop table ace_unindexed_runs; drop table ace_older_runs;
  alter table ace_runs drop column pieces; update ace_format set version = 1`;
