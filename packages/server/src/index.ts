export type { ApiError, ApiInput, ApiOutput, RouteName } from './api/routes.ts';
export { createFeedbackHandler } from './http/create-feedback-handler.ts';
export { createHandler, type Handler } from './http/create-handler.ts';
export type { ApiKey } from './http/keys.ts';
export { createStudioHandler } from './studio/create-studio-handler.ts';
