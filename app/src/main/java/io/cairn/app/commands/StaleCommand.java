package io.cairn.app.commands;

import io.cairn.app.output.StalenessReport;
import io.cairn.catalog.model.Dataset;
import io.cairn.core.Fqn;
import io.cairn.pipelines.Pipeline;
import io.cairn.services.Cairn;
import io.cairn.services.Staleness;
import io.cairn.services.access.Role;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description =
                "Say why a dataset is stale: the late, failed or held loads upstream of it. Exits with 1 if it is.")
final class StaleCommand implements Subcommand {
    @Parameters(paramLabel = "FQN", description = "A dataset.")
    String fqn = "";

    @Option(
            names = "--repair",
            description = "Rerun the affected loads in order, stopping at the first that does not succeed.")
    boolean repair;

    @Option(names = "--force", description = "With --repair: confirm steps that would be held.")
    boolean force;

    @Override
    public Optional<Role> role() {
        return Optional.of(repair ? Role.EDITOR : Role.VIEWER);
    }

    @Override
    public ExitStatus run(Call call) {
        try (Cairn cairn = call.open()) {
            Dataset dataset = cairn.loads().dataset(Fqn.parse(Names.refusingAddress(fqn)));
            for (Pipeline pipeline : repair ? cairn.loads().staleness(dataset).repair() : List.<Pipeline>of()) {
                if (RunCommand.runAndReport(call.aside(), cairn, pipeline, force) == ExitStatus.FAILED) {
                    break;
                }
            }
            Staleness staleness = cairn.loads().staleness(dataset);
            call.print(new StalenessReport(dataset.fqn(), staleness));
            return staleness.stale() ? ExitStatus.FAILED : ExitStatus.DONE;
        }
    }
}
