package io.cairn.core.text;

import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;

/** Decodes a text file whatever editor saved it. */
public final class SavedText {
    private SavedText() {}

    /**
     * Reads UTF-8 or UTF-16, with or without a byte-order mark, which is dropped. Bytes that are not valid become the
     * replacement character. Closing the reader closes the stream.
     */
    public static BufferedReader reader(InputStream stream) throws IOException {
        BufferedInputStream bytes = new BufferedInputStream(stream);
        bytes.mark(2);
        Charset charset = charset(bytes.read(), bytes.read());
        bytes.reset();
        BufferedReader text = new BufferedReader(new InputStreamReader(bytes, charset));
        text.mark(1);
        if (text.read() != '\uFEFF') {
            text.reset();
        }
        return text;
    }

    /** Text starts with a mark or with an ASCII character, one of whose two bytes in UTF-16 is zero. */
    private static Charset charset(int first, int second) {
        if ((first == 0xFF && second == 0xFE) || (first > 0 && second == 0)) {
            return StandardCharsets.UTF_16LE;
        }
        return (first == 0xFE && second == 0xFF) || (first == 0 && second > 0)
                ? StandardCharsets.UTF_16BE
                : StandardCharsets.UTF_8;
    }
}
