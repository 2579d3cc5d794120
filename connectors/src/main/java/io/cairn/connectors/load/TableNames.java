package io.cairn.connectors.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import io.cairn.core.NameCase;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.CRC32;

/** Reads table names as people type them in {@code source_table} and {@code dest_table}. */
public final class TableNames {
    private static final Pattern PART =
            Pattern.compile("\\G\\s*(?:\"((?:[^\"]|\"\")++)\"|`((?:[^`]|``)++)`|([^.\"`]*[^.\"`\\s]))\\s*(\\.(?!$)|$)");

    private TableNames() {}

    /**
     * The parts between dots. One in double quotes or backticks is exact; the rest are folded.
     *
     * @param form how the system's names look, for the error: {@code schema.table}
     */
    public static List<String> parse(String text, NameCase nameCase, int maxParts, String form) {
        List<String> parts = new ArrayList<>();
        Matcher part = PART.matcher(text);
        int end = 0;
        while (part.find()) {
            end = part.end();
            if (part.group(3) != null) {
                parts.add(nameCase.fold(part.group(3), false));
            } else {
                parts.add(
                        part.group(1) != null
                                ? part.group(1).replace("\"\"", "\"")
                                : part.group(2).replace("``", "`"));
            }
        }
        if (parts.isEmpty() || parts.size() > maxParts || end < text.length() || text.indexOf('\0') >= 0) {
            throw new CairnException(
                    ErrorCode.INVALID_NAME,
                    "'" + text + "' is not a table's name. Write " + form
                            + ", with double quotes around a part that has a dot.");
        }
        return List.copyOf(parts);
    }

    /** An identifier in double quotes. */
    public static String quote(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    /** A name of at most so many UTF-8 bytes. One that must be cut ends in a hash of the whole, so it stays distinct. */
    public static String shorten(String name, int maxBytes) {
        byte[] bytes = name.getBytes(UTF_8);
        if (bytes.length <= maxBytes) {
            return name;
        }
        CRC32 hash = new CRC32();
        hash.update(bytes);
        String tail = "_" + HexFormat.of().toHexDigits((int) hash.getValue());
        int end = maxBytes - tail.length();
        while ((bytes[end] & 0xC0) == 0x80) {
            end--;
        }
        return new String(bytes, 0, end, UTF_8) + tail;
    }
}
