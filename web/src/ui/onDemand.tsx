import { type ComponentType, type ReactNode, useEffect, useState } from "react";
import { Failure, Loading } from "./states";

/**
 * A component whose script is fetched when it is first shown. React's own `lazy` holds what has arrived back for up to
 * 300 ms, which is longer than most pages here take.
 */
export function onDemand<Props extends object>(
  load: () => Promise<{ default: ComponentType<Props> }>,
  meanwhile: (props: Props) => ReactNode = () => <Loading />,
) {
  let arrived: { default: ComponentType<Props> } | undefined;
  return function OnDemand(props: Props) {
    const [module, setModule] = useState<typeof arrived | Error>(arrived);
    useEffect(() => {
      load().then(
        (loaded) => setModule((arrived = loaded)),
        () =>
          setModule(new Error("This part of the portal could not be fetched. The server may be down, or upgraded.")),
      );
    }, []);
    if (module instanceof Error) return <Failure error={module} retry={() => location.reload()} />;
    return module ? <module.default {...props} /> : meanwhile(props);
  };
}
