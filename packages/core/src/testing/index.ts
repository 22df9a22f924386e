export { type ScriptedModel, scriptedModel } from './scripted-model.ts';
export { storeConformance } from './store-conformance.ts';
