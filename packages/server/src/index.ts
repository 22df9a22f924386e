export type { ApiError, ApiInput, ApiOutput, Role, RouteName } from './api/routes.ts';
