package io.cairn.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;

/** Runs Python with pyiceberg and pyarrow, a second implementation to check ours against. */
public final class TestPyIceberg {
    private static final String PRELUDE = """
            import datetime, decimal, sys, uuid, warnings
            import pyarrow as pa, pyarrow.parquet as pq
            from pyiceberg.catalog.sql import SqlCatalog
            warnings.simplefilter('ignore')
            folder = sys.argv[1]
            catalog = SqlCatalog('default', uri=f'sqlite:///{folder}/catalog.db', warehouse=f'file://{folder}')
            """;

    private TestPyIceberg() {}

    /** Runs a script in which {@code catalog} is the local lakehouse in the folder, and returns what it printed. */
    public static String run(Path folder, String script) {
        Path python = CondaPrograms.find("lakehouse", "pyiceberg").resolveSibling("python3");
        ProcessBuilder builder =
                new ProcessBuilder(python.toString(), "-X", "utf8", "-", folder.toString()).redirectErrorStream(true);
        builder.environment().put("AWS_EC2_METADATA_DISABLED", "true");
        try {
            Process process = builder.start();
            try (OutputStream input = process.getOutputStream()) {
                input.write((PRELUDE + script).getBytes(UTF_8));
            }
            String output = new String(process.getInputStream().readAllBytes(), UTF_8);
            if (process.onExit().join().exitValue() != 0) {
                throw new IllegalStateException("Python failed:\n" + output);
            }
            return output;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
