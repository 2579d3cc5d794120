package io.cairn.app.commands;

import io.cairn.core.ErrorCode;
import io.cairn.pipelines.runs.RunStatus;
import java.util.Set;

/** How a command ends. */
enum ExitStatus {
    DONE(0),
    /** The work failed, or was held. */
    FAILED(1),
    /** The call, or a file that it names, was invalid. */
    INVALID(2),
    DONE_IN_PART(3);

    private final int code;

    ExitStatus(int code) {
        this.code = code;
    }

    static ExitStatus of(ErrorCode error) {
        return error.fault() == ErrorCode.Fault.USER
                        && !Set.of(ErrorCode.NOT_FOUND, ErrorCode.FORBIDDEN).contains(error)
                ? INVALID
                : FAILED;
    }

    static ExitStatus of(RunStatus status) {
        return switch (status) {
            case SUCCEEDED -> DONE;
            case PARTIAL -> DONE_IN_PART;
            default -> FAILED;
        };
    }

    int code() {
        return code;
    }
}
