import { gzipSync } from "node:zlib";
import { defineConfig, type Plugin } from "vite";

/** The server sends these copies as they are, so it never compresses a file twice. */
const gzipCopies: Plugin = {
  name: "gzip-copies",
  generateBundle: {
    order: "post",
    handler(_options, bundle) {
      for (const file of Object.values(bundle).filter(({ fileName }) => /\.(js|css)$/.test(fileName))) {
        const source = gzipSync(file.type === "chunk" ? file.code : file.source);
        this.emitFile({ type: "asset", fileName: `${file.fileName}.gz`, source });
      }
    },
  },
};

export default defineConfig(({ mode }) => {
  const graphiql = mode === "graphiql";
  return {
    root: graphiql ? "graphiql" : "src",
    base: graphiql ? "/graphiql/" : "/",
    logLevel: "warn",
    plugins: graphiql ? [] : [gzipCopies],
    html: graphiql ? {} : { cspNonce: "STYLE_NONCE" },
    build: {
      outDir: graphiql ? "../target/classes/static/graphiql" : "../target/classes/portal",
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
  };
});
