package io.cairn.connectors.iceberg;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.Supplier;
import java.util.zip.GZIPInputStream;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.exceptions.NotFoundException;
import org.apache.iceberg.inmemory.InMemoryInputFile;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.util.JsonUtil;
import org.apache.iceberg.view.ViewMetadataParser;

/**
 * Reads a table's or a view's metadata file ahead of Iceberg. Its catalogs take every failure but "not found" for a
 * passing one, and would spend a minute and a half on each table that is damaged or closed to us.
 */
final class MetadataFiles {
    /** Ends Iceberg's retries. Its cause is the real failure. */
    static final class Unreadable extends NotFoundException {
        private static final long serialVersionUID = 1;

        Unreadable(Exception cause) {
            super(cause, "the metadata file is not valid (%s)", cause.getClass().getSimpleName());
        }
    }

    private MetadataFiles() {}

    static boolean isOne(String location) {
        return location.endsWith(".metadata.json") || location.endsWith(".metadata.json.gz");
    }

    static InputFile checked(String location, Supplier<InputFile> file) {
        try (InputStream stored = file.get().newStream()) {
            byte[] bytes = stored.readAllBytes();
            InputStream content = new ByteArrayInputStream(bytes);
            boolean compressed = TableMetadataParser.Codec.fromFileName(location) == TableMetadataParser.Codec.GZIP;
            JsonNode json = JsonUtil.mapper().readTree(compressed ? new GZIPInputStream(content) : content);
            if (json.has("view-uuid")) {
                ViewMetadataParser.fromJson(json);
            } else {
                TableMetadataParser.fromJson(json);
            }
            return new InMemoryInputFile(location, bytes);
        } catch (IOException | RuntimeException e) {
            throw new Unreadable(e);
        }
    }
}
