package io.cairn.app.commands;

import io.cairn.app.output.Printable;
import io.cairn.app.output.Terminal;
import io.cairn.services.Cairn;
import io.cairn.services.Home;
import tools.jackson.jr.ob.JSON;

/** What every command is called with. */
record Call(Terminal terminal, boolean json) {
    Home home() {
        return Home.of(terminal.environment());
    }

    Cairn open() {
        return Cairn.open(home());
    }

    void print(Printable result) {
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
