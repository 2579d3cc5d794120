import type { Role } from "#operations";
import { useQuery } from "@tanstack/react-query";
import { call } from "../api/client";
import { cache, SESSION_KEY } from "../api/hooks";

const ROUTE = "/api/v1/session";

export const ROLES: Role[] = ["VIEWER", "EDITOR", "ADMIN"];

export interface Session {
  signInRequired: boolean;
  oidcUrl?: string | null;
  name?: string | null;
  role?: Role | null;
}

export const useSession = () =>
  useQuery({ queryKey: SESSION_KEY, queryFn: async () => (await call("GET", ROUTE)) as Session, staleTime: 60_000 });

/** Only decides what is offered. The server decides what is allowed. */
export function useCan(least: Role): boolean {
  const role = useSession().data?.role;
  return Boolean(role && ROLES.indexOf(role) >= ROLES.indexOf(least));
}

export async function signIn(login: { name: string; password: string }) {
  await call("POST", ROUTE, login);
  await cache.invalidateQueries();
}

/** Loads the page afresh, so that nothing read stays in memory. */
export async function signOut() {
  await call("DELETE", ROUTE);
  location.assign("/");
}
