import type { Operations } from "#operations";

export interface Types {
  data: unknown;
  variables: object;
}

/** A GraphQL operation or fragment, with the fragments that it spreads. */
export interface Document<T extends Types = Types> {
  readonly definitions: readonly string[];
  readonly types?: T;
}

type NameOf<Text> = Text extends `${string} ${infer Head} ${string}`
  ? Head extends `${infer Name}(${string}`
    ? Name
    : Head
  : never;

type TypesOf<Text> = NameOf<Text> extends keyof Operations ? Operations[NameOf<Text>] : Types;

/** The text must start with its keyword and name, by which its generated types are found. */
export function gql<const Text extends string>(text: Text, ...fragments: Document[]): Document<TypesOf<Text>> {
  return { definitions: [...new Set([text, ...fragments.flatMap((fragment) => fragment.definitions)])] };
}

export class ApiError extends Error {
  constructor(
    message: string,
    readonly code?: string,
  ) {
    super(message);
  }
}

interface Answer<Data> {
  data?: Data | null;
  errors?: { message: string; extensions?: { code?: string } }[];
}

export async function post(path: string, body: unknown, signal?: AbortSignal): Promise<Response> {
  try {
    const headers = { "Content-Type": "application/json", Accept: "application/json" };
    return await fetch(path, { method: "POST", headers, body: JSON.stringify(body), signal });
  } catch {
    throw new ApiError("Cairn cannot be reached. Check that the server is running, then try again.");
  }
}

/** The server's own words for a refusal, whether it sent them as GraphQL errors or as a line of text. */
export async function read<Data>(response: Response): Promise<Data> {
  const text = await response.text();
  const type = response.headers.get("Content-Type") ?? "";
  const answer = type.includes("json") ? (JSON.parse(text) as Answer<Data>) : {};
  const error = answer.errors?.[0];
  if (error || !response.ok) {
    throw new ApiError(
      error?.message ?? (type.includes("text/plain") ? text : `The server answered with status ${response.status}.`),
      response.status === 401 ? "UNAUTHENTICATED" : error?.extensions?.code,
    );
  }
  return answer.data as Data;
}

export async function request<T extends Types>(document: Document<T>, variables: T["variables"], signal?: AbortSignal) {
  return read<T["data"]>(await post("/graphql", { query: document.definitions.join("\n"), variables }, signal));
}
