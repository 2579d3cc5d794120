package io.cairn.ingest;

import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;

/** A load was held, and its target is unchanged. */
public final class LoadHeldException extends CairnException {
    private static final long serialVersionUID = 1;

    private final Hold.Reason reason;

    LoadHeldException(Hold hold) {
        super(ErrorCode.CONFLICT, hold.message());
        this.reason = hold.reason();
    }

    public Hold hold() {
        return new Hold(reason, getMessage());
    }
}
