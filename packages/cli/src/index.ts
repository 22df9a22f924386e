export {
  type ChosenModels,
  type Config,
  type ConfigExport,
  type DataRow,
  defineConfig,
} from './config/define-config.ts';
export type { ColumnOptions } from './data/columns.ts';
export { readExamples } from './data/read-examples.ts';
