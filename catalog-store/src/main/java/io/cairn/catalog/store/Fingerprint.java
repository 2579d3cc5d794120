package io.cairn.catalog.store;

import java.util.Collection;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/**
 * A 128-bit digest of a series of values, for noticing change. It is not cryptographic, which makes it several times
 * quicker than SHA-256 before the optimising compiler has run. Digests are stored, so the arithmetic must not change.
 */
public final class Fingerprint {
    private static final long FIRST_MULTIPLIER = 0x9E3779B97F4A7C15L;
    private static final long SECOND_MULTIPLIER = 0xC2B2AE3D27D4EB4FL;

    private long first = 1;
    private long second = 2;

    /** Adds the value's text. Null differs from every text, and the borders between values count. */
    public Fingerprint add(@Nullable Object value) {
        if (value == null) {
            return addNumber(-1);
        }
        String text = value.toString();
        for (int index = 0; index < text.length(); index++) {
            addNumber(text.charAt(index));
        }
        return addNumber(-2L - text.length());
    }

    public Fingerprint addAll(Collection<?> values) {
        values.forEach(this::add);
        return addNumber(values.size());
    }

    public Fingerprint addNumber(long number) {
        first = Long.rotateLeft((first ^ number) * FIRST_MULTIPLIER, 29);
        second = Long.rotateLeft((second + number) * SECOND_MULTIPLIER, 37) ^ first;
        return this;
    }

    @Override
    public String toString() {
        return HexFormat.of().toHexDigits(first) + HexFormat.of().toHexDigits(second);
    }
}
