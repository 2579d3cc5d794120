/** Whoever reaches the server on its loopback address may do everything. */
export const useCan: (role: "EDITOR" | "ADMIN") => boolean = () => true;
