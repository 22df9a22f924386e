export type { ApiError, ApiInput, ApiOutput, Role, RouteName } from './api/routes.ts';
export { createHandler, type Handler, type HandlerOptions } from './http/create-handler.ts';
export type { Access, ApiKey } from './http/keys.ts';
