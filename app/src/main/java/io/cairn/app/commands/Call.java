package io.cairn.app.commands;

import io.cairn.app.output.Printable;
import io.cairn.app.output.Terminal;
import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import io.cairn.services.Cairn;
import io.cairn.services.Home;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import tools.jackson.jr.ob.JSON;

/**
 * What every command is called with.
 *
 * @param served the server's home as the caller sees it, if the call came through {@code --server}
 */
record Call(
        Terminal terminal,
        boolean json,
        Input input,
        @Nullable Cairn served) {
    /** Something to undo when a step has ended. */
    interface Hook extends AutoCloseable {
        @Override
        void close();
    }

    Home home() {
        return Home.of(terminal.environment());
    }

    Cairn open() {
        return served != null ? served : Cairn.open(home());
    }

    /** Has Ctrl-C cancel this process's run, and its query at the source, rather than abandon them. */
    Hook cancellingOnSignal(Cairn cairn) {
        AtomicBoolean wanted = new AtomicBoolean(true);
        if (served == null) {
            Runtime.getRuntime().addShutdownHook(new Thread(() -> {
                if (wanted.get()) {
                    cairn.queue()
                            .stopAll(new CairnException(ErrorCode.CANCELLED, "Cancelled by a signal to its command."));
                }
            }));
        }
        return () -> wanted.set(false);
    }

    /** For work whose result is only a step on the way. */
    Call aside() {
        return new Call(terminal.withResultsAsNotes(), false, input, served);
    }

    ExitStatus report(String kind, String name, String action) {
        print(Printable.of(
                Map.of("kind", kind, "name", name, "action", action.toUpperCase(Locale.ROOT)),
                kind + ":" + name + " " + action));
        return ExitStatus.DONE;
    }

    void print(Printable result) {
        result.printNotes(terminal);
        if (json) {
            terminal.out()
                    .println(JSON.std
                            .with(JSON.Feature.WRITE_NULL_PROPERTIES)
                            .with(JSON.Feature.PRETTY_PRINT_OUTPUT)
                            .asString(result.toJson()));
        } else {
            result.print(terminal);
        }
    }
}
