export { type ScriptedModel, scriptedModel } from './scripted-model.ts';
