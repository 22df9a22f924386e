export { type Endpoint, serveModel } from './endpoint/serve-model.ts';
export { addModelOptions, type ModelOptions } from './model-options.ts';
export { type AppModels, type Models, openModels } from './open-models.ts';
export { removeDatabase } from './remove-database.ts';
export { describeScore, oneLine, printAnswer, printHeading, printLearning, printNote, runCommand } from './terminal.ts';
