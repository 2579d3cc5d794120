import "@fontsource-variable/inter/wght.css";
import "@mantine/core/styles.css";
import "./shell/base.css";
import { MantineProvider } from "@mantine/core";
import { QueryClientProvider } from "@tanstack/react-query";
import { createRoot } from "react-dom/client";
import { cache } from "./api/hooks";
import { App } from "./shell/App";
import { colours, styleNonce, theme } from "./shell/theme";

const container = document.getElementById("portal");
if (container === null) {
  throw new Error("The page has no element with the id 'portal'.");
}

createRoot(container).render(
  <MantineProvider theme={theme} cssVariablesResolver={colours} defaultColorScheme="auto" getStyleNonce={styleNonce}>
    <QueryClientProvider client={cache}>
      <App />
    </QueryClientProvider>
  </MantineProvider>,
);
