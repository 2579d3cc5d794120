package io.cairn.core;

/** What went wrong, and whose fault it is. Later releases add codes. */
public enum ErrorCode {
    INVALID_ARGUMENT(Fault.USER),
    INVALID_ADDRESS(Fault.USER),
    INVALID_NAME(Fault.USER),
    LIMIT_EXCEEDED(Fault.USER),
    NOT_FOUND(Fault.USER),
    NOT_SUPPORTED(Fault.USER),
    /** The request contradicts what is stored, such as an edit of a stale version. */
    CONFLICT(Fault.USER),

    /** The caller's role, or the server's settings, do not allow it. */
    FORBIDDEN(Fault.USER),
    CANCELLED(Fault.USER),
    SOURCE_UNREACHABLE(Fault.SOURCE),
    /** The server answered, but has no such database; or there is no such file. */
    SOURCE_NOT_FOUND(Fault.SOURCE),
    AUTHENTICATION_FAILED(Fault.SOURCE),
    PERMISSION_DENIED(Fault.SOURCE),
    SOURCE_TIMEOUT(Fault.SOURCE),
    SOURCE_FAILED(Fault.SOURCE),
    /** A load met a value that it cannot carry, mask or use as a key. */
    INVALID_VALUE(Fault.SOURCE),
    /** A load's target or its staging refused a write. Nothing was committed. */
    TARGET_FAILED(Fault.SOURCE),
    /** Another load committed first. Nothing was committed, and a new run builds on the other. */
    TARGET_CHANGED(Fault.SOURCE),
    /** A commit was sent and no answer came. The next run finds out, and neither loses nor repeats rows. */
    OUTCOME_UNKNOWN(Fault.SOURCE),

    STORE_FAILED(Fault.CAIRN),
    INDEX_FAILED(Fault.CAIRN),
    SECRET_UNREADABLE(Fault.CAIRN),
    INTERNAL(Fault.CAIRN);

    /** Who can mend the problem. */
    public enum Fault {
        USER,
        SOURCE,
        CAIRN
    }

    private final Fault fault;

    ErrorCode(Fault fault) {
        this.fault = fault;
    }

    public Fault fault() {
        return fault;
    }
}
