// The modules that a Next.js app already has.

declare module '@/lib/auth' {
  export function currentUser(): Promise<{ id: string; isStaff: boolean } | undefined>;
}

declare module '@/lib/model' {
  export const model: typeof appModel;
}
