package io.cairn.samples;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.regex.Pattern;

/** The SQL files beside this class. In them a statement ends with a semicolon at the end of a line. */
final class Scripts {
    private static final Pattern COMMENT_LINE = Pattern.compile("^--.*\\R", Pattern.MULTILINE);
    private static final Pattern STATEMENT_END = Pattern.compile(";$", Pattern.MULTILINE);

    private Scripts() {}

    static List<String> statements(String script) {
        try (InputStream input = requireNonNull(Scripts.class.getResourceAsStream(script + ".sql"), script)) {
            String text = new String(input.readAllBytes(), StandardCharsets.UTF_8);
            return STATEMENT_END
                    .splitAsStream(COMMENT_LINE.matcher(text).replaceAll(""))
                    .map(String::strip)
                    .filter(statement -> !statement.isEmpty())
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
