import { useSearchParams } from "wouter";

/** A value that lives in the address, so that the view can be shared. The empty text stands for none. */
export function useParam(name: string, { replace = false } = {}): [string, (value: string | null) => void] {
  const [params, setParams] = useSearchParams();
  const set = (value: string | null) => {
    const next = new URLSearchParams(location.search);
    if (value) {
      next.set(name, value);
    } else {
      next.delete(name);
    }
    setParams(next, { replace });
  };
  return [params.get(name) ?? "", set];
}
