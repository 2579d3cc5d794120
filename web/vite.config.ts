import { defineConfig } from "vite";

export default defineConfig({
  root: "graphiql",
  base: "/graphiql/",
  logLevel: "warn",
  build: {
    outDir: "../target/classes/static/graphiql",
    emptyOutDir: true,
    // Images stay files, so that a Content-Security-Policy need not allow data: addresses for them.
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 1500,
    reportCompressedSize: false,
    rolldownOptions: {
      onLog(level, log, report) {
        // Libraries mark modules "use client" for server rendering, which means nothing in this bundle.
        if (log.code !== "MODULE_LEVEL_DIRECTIVE") {
          report(level, log);
        }
      },
    },
  },
});
