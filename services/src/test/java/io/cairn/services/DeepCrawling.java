package io.cairn.services;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.catalog.model.ColumnProfile;
import io.cairn.catalog.model.DatasetProfile;
import io.cairn.catalog.model.Tag;
import io.cairn.connectors.spi.Scope;
import io.cairn.core.Address;
import io.cairn.pipelines.CrawlOptions;
import io.cairn.pipelines.Pipeline;
import io.cairn.pipelines.ProfileSettings;
import io.cairn.pipelines.runs.Progress;
import io.cairn.pipelines.runs.Run;
import io.cairn.pipelines.runs.RunStatus;
import java.util.List;
import java.util.Map;

/** The base of tests of deep crawls. */
abstract class DeepCrawling extends Crawling {
    static final String EMAIL = "pii.email";

    /** SQL for a different e-mail address for each {@code n}. */
    static final String ADDRESS = "'ann' || n || '@planted.example.com'";

    Run deepCrawl(String address, ProfileSettings settings) {
        CrawlOptions options = CrawlOptions.shallow(Scope.all()).withDeep(true).withProfile(settings);
        Pipeline pipeline =
                cairn.registration().register(ReachableSource.connect(Address.parse(address)), "src", options);
        return cairn.queue().runNow(pipeline, false, Progress.IGNORED);
    }

    /** Must succeed. */
    Run deepCrawl(String address) {
        Run run = deepCrawl(address, ProfileSettings.DEFAULTS);
        assertThat(run.status()).as("%s", cairn.stageReports().of(run.id())).isEqualTo(RunStatus.SUCCEEDED);
        return run;
    }

    Map<String, Long> counts(Run run, String stage) {
        return stage(run, stage).counts();
    }

    List<Tag> tags(String column) {
        return cairn.catalog().curations().of(asset(column).id()).tags();
    }

    /** As {@code name ORIGIN}. */
    List<String> labels(String column) {
        return tags(column).stream().map(tag -> tag.name() + " " + tag.origin()).toList();
    }

    ColumnProfile profile(String column) {
        long id = asset(column).id();
        return cairn.catalog().profiles().ofColumns(List.of(id)).get(id);
    }

    List<DatasetProfile> history(String dataset) {
        long id = asset(dataset).id();
        return cairn.catalog().profiles().datasetHistory(List.of(id)).get(id);
    }
}
