package io.cairn.connectors.jdbc;

import java.util.Objects;
import java.util.regex.Pattern;

/** Makes drivers' messages fit into one-line errors. */
public final class DriverMessages {
    private static final Pattern SEVERITY_AND_FULL_STOP = Pattern.compile("^(ERROR|FATAL): |[.!]$");

    private DriverMessages() {}

    /** The message's first line, without a severity before it or a full stop after it. */
    public static String firstLine(Throwable failure) {
        String message = Objects.requireNonNullElse(failure.getMessage(), "");
        String line = message.lines().findFirst().orElse(failure.getClass().getSimpleName());
        return SEVERITY_AND_FULL_STOP.matcher(line.strip()).replaceAll("");
    }
}
