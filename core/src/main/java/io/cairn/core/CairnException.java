package io.cairn.core;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** A failure whose message is fit to show: one line with the cause and, if known, the cure. Never holds a secret. */
public class CairnException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final ErrorCode code;

    public CairnException(ErrorCode code, String message) {
        this(code, message, null);
    }

    public CairnException(ErrorCode code, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.code = code;
    }

    public ErrorCode code() {
        return code;
    }

    @Override
    public String getMessage() {
        return requireNonNull(super.getMessage());
    }
}
