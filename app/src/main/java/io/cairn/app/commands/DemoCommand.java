package io.cairn.app.commands;

import io.cairn.app.output.Terminal;
import io.cairn.connectors.spi.Scope;
import io.cairn.core.Address;
import io.cairn.pipelines.CrawlOptions;
import io.cairn.pipelines.Pipeline;
import io.cairn.pipelines.resources.ResourceFile;
import io.cairn.samples.SampleLoads;
import io.cairn.samples.SampleWarehouse;
import io.cairn.services.Cairn;
import io.cairn.services.Home;
import io.cairn.services.ReachableSource;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        description =
                "Generate a sample warehouse, crawl it in depth, load from it and serve it, in a home of its own.")
final class DemoCommand implements Subcommand {
    @Option(names = "--port", paramLabel = "N", description = ServeCommand.PORT_HELP)
    int port = ServeCommand.DEFAULT_PORT;

    @Override
    public ExitStatus run(Call call) {
        Terminal terminal = call.terminal();
        Home home = Home.at(call.home().folder().resolve("demo"));
        try (Cairn cairn = Cairn.open(home)) {
            Path warehouse = home.folder().resolve(SampleWarehouse.FILE_NAME);
            Path queryLog = home.folder().resolve("queries.jsonl");
            if (!Files.exists(warehouse)) {
                terminal.note("Generating the sample warehouse in " + warehouse);
                SampleWarehouse.writeQueryLog(queryLog, Instant.now());
                SampleWarehouse.create(warehouse);
            }
            Address address = Address.of("duckdb", null, "", null, warehouse.toString());
            CrawlOptions options =
                    CrawlOptions.shallow(Scope.all()).withDeep(true).withQueryLog(queryLog.toString());
            Pipeline crawl = cairn.registration().register(ReachableSource.connect(address), "demo", options);
            if (RunCommand.runAndReport(call.aside(), cairn, crawl, true) == ExitStatus.FAILED) {
                return ExitStatus.FAILED;
            }
            String loads = SampleLoads.of(address.toString(), home.folder().resolve("lake"));
            cairn.applier()
                    .apply(List.of(ResourceFile.of("loads.yaml", loads)), false, null)
                    .orThrow();
            if (RunCommand.runAndReport(call.aside(), cairn, cairn.pipelines().get(SampleLoads.PIPELINE), true)
                    == ExitStatus.FAILED) {
                return ExitStatus.FAILED;
            }
            terminal.note("In another terminal, try: CAIRN_HOME=" + home.folder() + " cairn search customer");
            return ServeCommand.serveUntilStopped(call, cairn, ServeCommand.LOOPBACK, port);
        }
    }
}
