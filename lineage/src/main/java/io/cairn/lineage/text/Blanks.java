package io.cairn.lineage.text;

import io.cairn.lineage.Dialect;

/** Skips what lies between tokens: white space, comments, and psql's backslash commands. */
final class Blanks {
    private final String source;
    private final Dialect dialect;
    private boolean inExecutableComment;

    Blanks(String source, Dialect dialect) {
        this.source = source;
        this.dialect = dialect;
    }

    /** The offset of the next token, which is the start of a comment if that comment is never closed. */
    int skip(int from) {
        int index = from;
        while (index < source.length()) {
            char character = source.charAt(index);
            if (character <= ' ' || (character > '~' && isWideBlank(character))) {
                index++;
                continue;
            }
            int after = afterComment(index, character);
            if (after <= index) {
                break;
            }
            index = after;
        }
        return index;
    }

    static boolean isWideBlank(char character) {
        return Character.isSpaceChar(character) || character == '\uFEFF' || character == '\u200B';
    }

    int endOfLine(int from) {
        int index = from;
        while (index < source.length() && source.charAt(index) != '\n' && source.charAt(index) != '\r') {
            index++;
        }
        return index;
    }

    boolean startsLine(int offset) {
        int index = offset - 1;
        while (index >= 0 && (source.charAt(index) == ' ' || source.charAt(index) == '\t')) {
            index--;
        }
        return index < 0 || source.charAt(index) == '\n' || source.charAt(index) == '\r';
    }

    private int afterComment(int index, char first) {
        return switch (first) {
            case '-' -> source.startsWith("--", index) ? endOfLine(index) : index;
            case '#' -> Feature.HASH_COMMENTS.in(dialect) ? endOfLine(index) : index;
            case '\\' -> dialect == Dialect.POSTGRES && startsLine(index) ? endOfLine(index) : index;
            case '*' -> afterExecutableComment(index);
            case '/' -> {
                if (source.startsWith("/*", index)) {
                    yield afterBlockComment(index);
                }
                yield dialect == Dialect.SNOWFLAKE && source.startsWith("//", index) ? endOfLine(index) : index;
            }
            default -> index;
        };
    }

    private int afterBlockComment(int start) {
        if (dialect == Dialect.MYSQL && source.startsWith("/*!", start)) {
            // MySQL runs what such a comment holds, and its dumps define views that way.
            inExecutableComment = true;
            int index = start + 3;
            while (index < source.length() && Character.isDigit(source.charAt(index))) {
                index++;
            }
            return index;
        }
        int depth = 1;
        int index = start + 2;
        while (depth > 0 && index < source.length()) {
            if (source.startsWith("*/", index)) {
                depth--;
                index++;
            } else if (source.startsWith("/*", index) && Feature.NESTED_COMMENTS.in(dialect)) {
                depth++;
                index++;
            }
            index++;
        }
        return depth == 0 ? index : start;
    }

    private int afterExecutableComment(int index) {
        if (inExecutableComment && source.startsWith("*/", index)) {
            inExecutableComment = false;
            return index + 2;
        }
        return index;
    }
}
