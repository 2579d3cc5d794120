package io.cairn.lineage.session;

import io.cairn.lineage.parse.Parsed;
import io.cairn.lineage.resolve.Lookup;
import io.cairn.lineage.text.Literals;
import io.cairn.lineage.text.SqlText;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What was read from one statement, valid for all of its shape that agree in the literals that were consulted. */
final class Template {
    private final Parsed parsed;
    private final Literals literals;
    private final String fingerprint;
    private final boolean deep;
    /** Identifies this template in cache keys without keeping its tree alive. */
    private final Object identity = new Object();

    private volatile @Nullable List<Lookup> lookups;

    Template(Parsed parsed, SqlText text, boolean deep) {
        this.parsed = parsed;
        this.literals = text.consulted();
        this.fingerprint = fingerprint(text);
        this.deep = deep;
    }

    Parsed parsed() {
        return parsed;
    }

    String fingerprint() {
        return fingerprint;
    }

    Literals literals() {
        return literals;
    }

    boolean isDeep() {
        return deep;
    }

    Object identity() {
        return identity;
    }

    /** What resolving the tree asked the session last time. */
    @Nullable
    List<Lookup> lookups() {
        return lookups;
    }

    void remember(List<Lookup> asked) {
        lookups = asked;
    }

    private static String fingerprint(SqlText text) {
        try {
            byte[] digest = MessageDigest.getInstance("SHA-256")
                    .digest(text.normalForm().getBytes(StandardCharsets.UTF_8));
            return HexFormat.of().formatHex(digest, 0, 16);
        } catch (NoSuchAlgorithmException impossible) {
            throw new IllegalStateException("Every Java runtime has SHA-256", impossible);
        }
    }
}
