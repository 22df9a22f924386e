/** Written by Studio's build: each file of the page by its path, in base64. */
export const files: Record<string, string>;
