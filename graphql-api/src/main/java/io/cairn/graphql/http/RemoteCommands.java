package io.cairn.graphql.http;

import io.cairn.pipelines.format.Fields;
import io.cairn.services.Cairn;
import java.io.Writer;

/** Runs a command line for a caller who is elsewhere. */
@FunctionalInterface
public interface RemoteCommands {
    String PATH = "/api/v1/command";

    /** Reads the request and writes the answer in whatever form {@code --server} speaks. The command checks the caller's role. */
    void run(Cairn asCaller, Fields request, Writer answer);
}
