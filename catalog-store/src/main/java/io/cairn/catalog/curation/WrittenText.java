package io.cairn.catalog.curation;

import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The checks on what people write. Each throws {@link CairnException}, naming the text by {@code what}. */
public final class WrittenText {
    private WrittenText() {}

    /** A short name, without the spaces around it. */
    public static String label(String what, String label) {
        if (label.isBlank()) {
            throw new CairnException(ErrorCode.INVALID_ARGUMENT, "The " + what + " is blank. Give it a name.");
        }
        check(what, label.strip(), Curations.LONGEST_LABEL);
        return label.strip();
    }

    public static Set<String> labels(String what, Collection<String> labels) {
        Set<String> names = new LinkedHashSet<>();
        labels.forEach(label -> names.add(label(what, label)));
        return names;
    }

    public static void checkProse(String what, String text) {
        check(what, text, Curations.LONGEST_DESCRIPTION);
    }

    /** Refuses an edit of something that was edited since the writer read it. */
    public static void checkVersion(String what, long version, @Nullable Long expected) {
        if (expected != null && expected != version) {
            throw new CairnException(
                    ErrorCode.CONFLICT,
                    what + " is at version " + version + ", not " + expected
                            + ". Read it again, then repeat the edit.");
        }
    }

    private static void check(String what, String text, int longest) {
        if (text.length() > longest) {
            throw new CairnException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The " + what + " has " + text.length() + " characters, and the limit is " + longest + ".");
        }
        if (text.indexOf('\0') >= 0) {
            throw new CairnException(
                    ErrorCode.INVALID_ARGUMENT, "The " + what + " has a NUL character, which cannot be stored.");
        }
    }
}
