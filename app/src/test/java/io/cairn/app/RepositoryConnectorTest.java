package io.cairn.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RepositoryConnectorTest {
    @TempDir
    Path folder;

    @Test
    void theSampleLoadsOnceItsRepositoryIsAllowed() throws Exception {
        Commands cairn = new Commands(folder);
        String url = publishSample();
        Path pipeline = Files.writeString(
                folder.resolve("days.yaml"), """
            name: days
            version: v1alpha
            type: nilus
            spec:
              type: batch
              compute: local
              repo: {url: '%s', baseDir: tools/jars, syncFlags: [--ref=stable]}
              source: {address: 'custom://org.example.Calendar?year=2032', options: {source_table: days}}
              sink: {address: '%s', options: {dest_table: days, incremental_strategy: replace}}
            """.formatted(url, cairn.sqlite("create table other (a)")));
        cairn.run("apply", "-f", pipeline.toString()).succeeded();
        assertThat(cairn.run("run", "days").err()).contains("Add it to connector_repositories");

        Files.writeString(cairn.home().resolve("cairn.yaml"), "connector_repositories: ['" + url + "']");

        assertThat(cairn.run("run", "days").succeeded().out()).contains("366 rows written");
        assertThat(cairn.run("impact", "calendar-2032.days.weekday").succeeded().out())
                .contains("sqlite-shop.days.weekday");
        Files.writeString(pipeline, Files.readString(pipeline).replace("Calendar?", "Missing?"));
        cairn.run("apply", "-f", pipeline.toString()).succeeded();
        assertThat(cairn.run("run", "days").err()).contains("no public Connector org.example.Missing");
    }

    private String publishSample() throws Exception {
        Path repository = folder.resolve("tools");
        String classes = folder.resolve("classes").toString();
        String jar = Files.createDirectories(repository.resolve("jars"))
                .resolve("calendar.jar")
                .toString();
        tool(
                "javac",
                "-proc:none",
                "-cp",
                System.getProperty("java.class.path"),
                "-d",
                classes,
                "../samples/connector/Calendar.java");
        tool("jar", "-cf", jar, "-C", classes, ".");
        for (String command : List.of(
                "init -b stable",
                "add .",
                "-c user.name=Test -c user.email=test@example.org -c commit.gpgsign=false commit -m Add")) {
            Process git = new ProcessBuilder(("git " + command).split(" ", -1))
                    .directory(repository.toFile())
                    .start();
            assertThat(git.waitFor()).as(command).isZero();
        }
        return "file://" + repository;
    }

    private static void tool(String name, String... arguments) {
        assertThat(ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, arguments))
                .isZero();
    }
}
