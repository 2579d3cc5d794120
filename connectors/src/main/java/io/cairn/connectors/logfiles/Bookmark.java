package io.cairn.connectors.logfiles;

import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/**
 * How far a file was read. It knows the file by its first bytes and by the last line read, and so finds it again under
 * another name, longer, or gzipped.
 *
 * @param stamp the file's size and time if nothing in it is left to read
 */
record Bookmark(
        int headLength,
        String headDigest,
        long lineStart,
        long lineNumber,
        int lineLength,
        String lineDigest,
        String stamp) {
    static final int LONGEST_HEAD = 2048;

    static Bookmark at(Line last, byte[] head, String stamp) {
        int length = (int) Math.min(head.length, last.start() + last.text().length());
        return new Bookmark(
                length,
                digest(head, length),
                last.start(),
                last.number(),
                last.text().length(),
                digest(last.text()),
                stamp);
    }

    static Bookmark parse(String position) {
        String[] parts = position.split(" ", -1);
        return new Bookmark(
                Integer.parseInt(parts[0]),
                parts[1],
                Long.parseLong(parts[2]),
                Long.parseLong(parts[3]),
                Integer.parseInt(parts[4]),
                parts[5],
                parts[6]);
    }

    String toPosition() {
        return headLength + " " + headDigest + " " + lineStart + " " + lineNumber + " " + lineLength + " " + lineDigest
                + " " + stamp;
    }

    /** The line may have grown, if it had no end when it was read. */
    boolean marks(Line line) {
        return line.text().length() >= lineLength
                && digest(line.text().substring(0, lineLength)).equals(lineDigest);
    }

    static String digest(String text) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        return digest(bytes, bytes.length);
    }

    static String digest(byte[] bytes, int length) {
        try {
            MessageDigest digest = MessageDigest.getInstance("SHA-256");
            digest.update(bytes, 0, length);
            return HexFormat.of().formatHex(digest.digest(), 0, 16);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every Java runtime has SHA-256", e);
        }
    }
}
