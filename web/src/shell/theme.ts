import { createTheme, type CSSVariablesResolver } from "@mantine/core";

/** The server's content security policy admits only the styles that carry this. */
export const styleNonce = () => document.querySelector<HTMLElement>("meta[property=csp-nonce]")?.nonce ?? "";

// Locking the page's scroll would add a style without the nonce.
const overlay = { lockScroll: false, closeButtonProps: { "aria-label": "Close" }, transitionProps: { duration: 120 } };

export const theme = createTheme({
  fontFamily: "'Inter Variable', system-ui, sans-serif",
  fontFamilyMonospace: "ui-monospace, 'SF Mono', Menlo, Consolas, 'Liberation Mono', monospace",
  fontSizes: { xs: "0.75rem", sm: "0.875rem", md: "0.875rem" },
  headings: {
    fontWeight: "600",
    sizes: { h1: { fontSize: "1.5rem" }, h2: { fontSize: "0.9375rem" }, h3: { fontSize: "0.875rem" } },
  },
  colors: {
    brand: [
      "#e8f6f4",
      "#d0ece8",
      "#a2d9d2",
      "#70c6bb",
      "#4dbcae",
      "#2aa596",
      "#148a7d",
      "#0f766b",
      "#0d665d",
      "#0a524b",
    ],
    dark: [
      "#e3e6ea",
      "#c3c8cf",
      "#9ba3ae",
      "#7d8591",
      "#333942",
      "#292e36",
      "#1f2329",
      "#171a1f",
      "#121418",
      "#0d0f12",
    ],
  },
  primaryColor: "brand",
  primaryShade: 7,
  defaultRadius: 6,
  cursorType: "pointer",
  respectReducedMotion: true,
  components: {
    Modal: { defaultProps: { ...overlay, centered: true, overlayProps: { backgroundOpacity: 0.35 }, padding: "lg" } },
    Drawer: {
      defaultProps: { ...overlay, position: "right", padding: "lg", overlayProps: { backgroundOpacity: 0.25 } },
    },
    Button: { defaultProps: { fw: 500 } },
    Table: { defaultProps: { verticalSpacing: 8, horizontalSpacing: "md" } },
  },
});

/** The library's own greys and reds fall short of the contrast that small text needs. */
export const colours: CSSVariablesResolver = () => ({
  variables: {},
  light: {
    "--mantine-color-text": "#1b1f24",
    "--mantine-color-dimmed": "#5b6470",
    "--mantine-color-placeholder": "#6b7480",
    "--mantine-color-error": "#b42318",
    "--mantine-color-red-filled": "#b42318",
    "--mantine-color-red-filled-hover": "#912018",
  },
  dark: {
    "--mantine-color-placeholder": "#9ba3ae",
    "--mantine-color-error": "#ff9c92",
    "--mantine-color-red-filled": "#b42318",
    "--mantine-color-red-filled-hover": "#912018",
  },
});
