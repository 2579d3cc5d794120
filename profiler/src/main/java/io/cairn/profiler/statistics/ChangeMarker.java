package io.cairn.profiler.statistics;

import io.cairn.core.schema.DatasetDefinition;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;

/**
 * Two proofs that a dataset has not changed, either of which is enough. Each is a digest, or empty if there is none.
 *
 * @param version from the source's version of the dataset, which is cheap but may change for no reason
 * @param fingerprint from an aggregate over its rows
 */
record ChangeMarker(String version, String fingerprint) {
    private static final char SEPARATOR = '.';
    private static final int DIGEST_BYTES = 16;

    static ChangeMarker parse(String marker) {
        int separator = marker.indexOf(SEPARATOR);
        return separator < 0
                ? new ChangeMarker("", "")
                : new ChangeMarker(marker.substring(0, separator), marker.substring(separator + 1));
    }

    /** Binds a token of the source's to all else that a profile depends on. */
    static String proof(Optional<String> token, DatasetDefinition dataset, ProfileOptions options) {
        return token.map(text -> digest(List.of(text, dataset.path(), dataset.columns(), options.sampleRows())
                        .toString()))
                .orElse("");
    }

    static boolean agree(String earlier, String now) {
        return !now.isEmpty() && now.equals(earlier);
    }

    Optional<String> text() {
        return version.isEmpty() && fingerprint.isEmpty()
                ? Optional.empty()
                : Optional.of(version + SEPARATOR + fingerprint);
    }

    private static String digest(String text) {
        try {
            byte[] digest = MessageDigest.getInstance("SHA-256").digest(text.getBytes(StandardCharsets.UTF_8));
            return HexFormat.of().formatHex(digest, 0, DIGEST_BYTES);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
