package io.cairn.connectors.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;

/** The characters of a text file: unzipped, decoded strictly, without a byte-order mark, and counted in lines. */
final class TextInput extends Reader {
    /** Without a limit, one quote that is never closed would draw the rest of the file into memory. */
    private static final int LONGEST_ROW = 32 << 20;

    private static final int BUFFER = 1 << 16;

    private final InputStream input;
    private final String file;
    private final CharsetDecoder decoder;
    private final ByteBuffer bytes = ByteBuffer.allocate(BUFFER).flip();
    private long lineEnds;
    private char last;
    private long rowLine = 1;
    private long sinceRowStart;
    private boolean ended;

    TextInput(InputStream stored, String file, @Nullable Charset stated) throws IOException {
        InputStream buffered = new BufferedInputStream(stored, BUFFER);
        this.input = start(buffered).startsWith("1f8b")
                ? new BufferedInputStream(new GZIPInputStream(buffered, BUFFER), BUFFER)
                : buffered;
        this.file = file;
        String start = start(input);
        if (start.matches("504b0304|d0cf11e0")) {
            throw problem(1, "this is a workbook or an archive, not text. Save it as CSV");
        }
        this.decoder = encoding(start, stated).newDecoder();
        Matcher mark = Pattern.compile("efbbbf|fffe0000|0000feff|fffe|feff").matcher(start);
        input.skipNBytes(mark.lookingAt() ? mark.end() / 2 : 0);
    }

    private static String start(InputStream input) throws IOException {
        input.mark(4);
        String start = HexFormat.of().formatHex(input.readNBytes(4));
        input.reset();
        return start;
    }

    /** A mark outranks the stated encoding. Without either, UTF-16 shows in the zero half of its first character. */
    private static Charset encoding(String start, @Nullable Charset stated) {
        if (start.matches("fffe0000|0000feff")) {
            return Charset.forName(start.startsWith("ff") ? "UTF-32LE" : "UTF-32BE");
        }
        if (start.startsWith("fffe") || (stated == null && start.matches("..00.*"))) {
            return StandardCharsets.UTF_16LE;
        }
        if (start.startsWith("feff") || (stated == null && start.startsWith("00"))) {
            return StandardCharsets.UTF_16BE;
        }
        return stated == null || start.startsWith("efbbbf") ? UTF_8 : stated;
    }

    /** Notes the line on which the next row starts. */
    void startRow(long line) {
        rowLine = line;
        sinceRowStart = 0;
    }

    /** The failure of the row that is being read. */
    CairnException problem(String cause) {
        return problem(rowLine, cause);
    }

    CairnException problem(long line, String cause) {
        return new CairnException(ErrorCode.INVALID_VALUE, file + ", line " + line + ": " + cause + ".");
    }

    @Override
    public int read(char[] target, int offset, int length) throws IOException {
        CharBuffer characters = CharBuffer.wrap(target, offset, length);
        while (length > 0 && characters.position() == offset) {
            CoderResult result = decoder.decode(bytes, characters, ended);
            if (characters.position() > offset) {
                break;
            }
            if (result.isError()) {
                throw problem(
                        lineEnds + 1,
                        "the text is not " + decoder.charset()
                                + ". Set encoding; Excel on Windows saves as windows-1252");
            }
            if (ended) {
                return -1;
            }
            int count = input.read(bytes.compact().array(), bytes.position(), bytes.remaining());
            ended = count < 0;
            bytes.position(bytes.position() + Math.max(0, count)).flip();
        }
        count(target, offset, characters.position());
        return characters.position() - offset;
    }

    private void count(char[] characters, int from, int to) {
        for (int index = from; index < to; index++) {
            char character = characters[index];
            lineEnds += character == '\r' || (character == '\n' && last != '\r') ? 1 : 0;
            last = character;
        }
        sinceRowStart += to - from;
        if (sinceRowStart > LONGEST_ROW + 2 * BUFFER) {
            throw problem(
                    "the row is longer than 32 million characters. Look for a quote or a bracket that is never closed");
        }
    }

    @Override
    public void close() throws IOException {
        input.close();
    }
}
