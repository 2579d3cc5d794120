package io.cairn.core;

/**
 * How a system treats the case of names. An identifier in SQL refers to a stored name when
 * {@code key(fold(identifier, quoted))} equals {@code key(stored)}. Like the engines, only ASCII letters fold.
 */
public enum NameCase {
    /** Unquoted names fold to lower case, then match exactly: PostgreSQL. */
    LOWER,
    /** Unquoted names fold to upper case, then match exactly: Snowflake. */
    UPPER,
    /** Names keep their spelling and match in any case, quoted or not: DuckDB, SQLite. */
    INSENSITIVE,
    /** Names keep their spelling and match exactly: files. */
    SENSITIVE;

    /** The name that the system would store for an identifier written in SQL, given without its quotes. */
    public String fold(String identifier, boolean quoted) {
        if (quoted) {
            return identifier;
        }
        return switch (this) {
            case LOWER -> shift(identifier, 'A', 'a');
            case UPPER -> shift(identifier, 'a', 'A');
            case INSENSITIVE, SENSITIVE -> identifier;
        };
    }

    /** Equal for two stored names that the system takes for the same. */
    public String key(String name) {
        return this == INSENSITIVE ? shift(name, 'A', 'a') : name;
    }

    private static String shift(String name, char from, char to) {
        char[] shifted = null;
        for (int index = 0; index < name.length(); index++) {
            int letter = name.charAt(index) - from;
            if (letter >= 0 && letter < 26) {
                if (shifted == null) {
                    shifted = name.toCharArray();
                }
                shifted[index] = (char) (to + letter);
            }
        }
        return shifted == null ? name : new String(shifted);
    }
}
