package io.cairn.app.output;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import io.cairn.core.text.SavedText;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * A command's surroundings. Results go to {@code out}; progress and errors go to {@code err}.
 *
 * @param interactive whether a person is watching, so that a line may be redrawn
 */
public record Terminal(
        InputStream in, PrintWriter out, PrintWriter err, boolean interactive, Map<String, String> environment) {
    private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}&&[^\\n\\t]]");
    private static final Pattern LINE_BREAKS = Pattern.compile("\\s*\\R\\s*|\\t");

    /** Text from a source must not be able to drive the terminal. */
    static String harmless(String text) {
        return CONTROL.matcher(text.replace("\r\n", "\n")).replaceAll("\uFFFD");
    }

    static String oneLine(String text) {
        return harmless(LINE_BREAKS.matcher(text).replaceAll(" "));
    }

    /** One line, or several, of the result. */
    public void line(String text) {
        out.println(harmless(text));
    }

    public void note(String text) {
        err.println(oneLine(text));
        err.flush();
    }

    public void error(String message) {
        note("cairn: " + message);
    }

    /** All of standard input. */
    public String readInput() {
        try {
            StringWriter text = new StringWriter();
            SavedText.reader(in).transferTo(text);
            return text.toString();
        } catch (IOException e) {
            throw new CairnException(ErrorCode.INVALID_ARGUMENT, "Standard input cannot be read: " + e.getMessage(), e);
        }
    }

    /** Asks a person without echo, or else takes standard input less one final line break. */
    public String readSecret(String prompt) {
        String secret = interactive
                ? new String(
                        requireNonNullElse(requireNonNull(System.console()).readPassword("%s: ", prompt), new char[0]))
                : readInput().replaceFirst("\\r?\\n\\z", "");
        if (secret.isEmpty()) {
            throw new CairnException(
                    ErrorCode.INVALID_ARGUMENT,
                    "Standard input is empty. Pipe the " + prompt.toLowerCase(Locale.ROOT) + " in.");
        }
        return secret;
    }

    /** For work whose result is only a step on the way. */
    public Terminal withResultsAsNotes() {
        return new Terminal(in, err, err, interactive, environment);
    }
}
