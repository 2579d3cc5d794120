package io.cairn.connectors.postgresql;

/** What the two directions of binary COPY share. */
final class BinaryFormat {
    /** The signature, the flags and the length of an empty extension. */
    static final int HEADER_BYTES = 19;
    /** The server counts from 2000. */
    static final int EPOCH_DAYS = 10_957;

    static final long DAY_MICROS = 86_400_000_000L;
    /** A numeric is a count of groups of four digits, the power of 10,000 of the first, a sign, a scale and the groups. */
    static final int NUMERIC_BASE = 10_000;

    static final int NUMERIC_BASE_DIGITS = 4;
    static final int NEGATIVE = 0x4000;

    private BinaryFormat() {}
}
