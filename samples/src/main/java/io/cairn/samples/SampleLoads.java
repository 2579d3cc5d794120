package io.cairn.samples;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;

/** The demo's lakehouse, and an incremental, masked load into it. */
public final class SampleLoads {
    public static final String PIPELINE = "customers-to-lake";

    private SampleLoads() {}

    /** The resources, as YAML. */
    public static String of(String warehouseAddress, Path lake) {
        try (InputStream file = requireNonNull(SampleLoads.class.getResourceAsStream("loads.yaml"))) {
            return new String(file.readAllBytes(), StandardCharsets.UTF_8)
                    .replace("$LAKE", lake.toString().replace("'", "''"))
                    .replace("$WAREHOUSE", warehouseAddress.replace("'", "''"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
