package io.cairn.crawler.deep;

import io.cairn.connectors.spi.Session;
import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One thread's session with the source. A lost connection costs one dataset: the next gets a new one. */
final class Reader implements AutoCloseable {
    private final Supplier<Session> connect;
    private final List<Turn> taken = new ArrayList<>();
    private Session session;
    private boolean owned;
    private boolean lost;
    private @Nullable CairnException gone;

    /** @param owned whether the session is this reader's to close */
    Reader(Session session, boolean owned, Supplier<Session> connect) {
        this.session = session;
        this.owned = owned;
        this.connect = connect;
    }

    /** The turns that this reader has begun, and whose profilers are bound to its session. */
    List<Turn> taken() {
        return taken;
    }

    /** Runs the work on a live session. Once the source refuses a new one, all work fails without waiting for it. */
    <T> T read(Function<Session, T> work) {
        if (lost) {
            reconnect();
        }
        try {
            return work.apply(session);
        } catch (CairnException e) {
            lost = e.code() == ErrorCode.SOURCE_UNREACHABLE;
            throw e;
        }
    }

    private void reconnect() {
        if (gone != null) {
            throw gone;
        }
        close();
        try {
            session = connect.get();
        } catch (CairnException e) {
            gone = e;
            throw e;
        }
        owned = true;
        lost = false;
    }

    @Override
    public void close() {
        if (owned) {
            owned = false;
            session.close();
        }
    }
}
