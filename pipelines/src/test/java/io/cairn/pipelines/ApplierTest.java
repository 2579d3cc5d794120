package io.cairn.pipelines;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairn.catalog.audit.AuditTrail;
import io.cairn.core.Address;
import io.cairn.pipelines.repositories.ConnectorRepositories;
import io.cairn.pipelines.resources.Applier;
import io.cairn.pipelines.resources.Change;
import io.cairn.pipelines.resources.FileAccess;
import io.cairn.pipelines.resources.Outcome;
import io.cairn.pipelines.resources.Resolver;
import io.cairn.pipelines.resources.ResourceFile;
import io.cairn.pipelines.resources.ResourceKind;
import io.cairn.pipelines.resources.Resources;
import io.cairn.pipelines.schedules.Schedules;
import io.cairn.pipelines.secrets.OutsideSecrets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class ApplierTest extends BothStores {
    private static final ConnectorRepositories NO_REPOSITORIES = new ConnectorRepositories(List.of(), Path.of(""));

    private static final String SECRET =
            "{name: login, version: v2alpha, type: secret, secret: {type: key-value, data: {username: ann, password: 'p@ss/%41 007'}}}";
    private static final String DEPOT =
            "{name: library, version: v2alpha, type: depot, spec: {type: postgresql, spec: {host: db, port: 5433, database: books},"
                    + " secrets: [{id: 'town:login', purpose: scan}]}}";
    private static final String CRAWL = crawl("p", "dataos://library?purpose=ro", "");
    private static final Author API = new Author("ann", true, ZoneId.of("Asia/Tokyo"));

    @Test
    void aFolderIsAppliedInDependencyOrderAndAgainChangesNothing() {
        assertThat(apply(CRAWL, DEPOT, SECRET)).containsExactly("login CREATED", "library CREATED", "p CREATED");
        assertThat(apply(CRAWL, DEPOT, SECRET)).containsExactly("login UNCHANGED", "library UNCHANGED", "p UNCHANGED");

        assertThat(new AuditTrail(database).page(null, null, 9).totalCount()).isEqualTo(3);
        assertThat(address("p")).hasToString("postgresql://ann@db:5433/books");
        assertThat(address("p").password()).hasValue("p@ss/%41 007");
    }

    @Test
    void aMissingDependencyStopsEverythingAndShowsHowToMakeIt() {
        Outcome outcome = attempt(SECRET, CRAWL);

        assertThat(outcome.problems())
                .singleElement()
                .asString()
                .contains("invalid resource dependency, not found: depot:library", "type: depot");
        assertThat(Resources.read(database.sql()).of(ResourceKind.SECRET)).isEmpty();
    }

    @Test
    void aDryRunShowsTheDifferenceButNoSecret() {
        apply(SECRET, DEPOT);
        Outcome outcome = applier(Author.LOCAL)
                .apply(
                        List.of(
                                ResourceFile.of("a", SECRET.replace("007", "plum")),
                                ResourceFile.of("b", DEPOT.replace("5433", "1"))),
                        true,
                        null);

        assertThat(outcome.changes())
                .flatExtracting(Change::differences)
                .containsExactly(
                        new Change.Difference("password", "(secret)", "(secret)"),
                        new Change.Difference("spec.spec.port", "5433", "1"));
        assertThat(apply(SECRET, DEPOT)).containsExactly("login UNCHANGED", "library UNCHANGED");
    }

    @Test
    void whatIsInUseCannotBeDeleted() {
        apply(CRAWL, DEPOT, SECRET, "{name: Every night, type: schedule, spec: {pipeline: p, cron: '0 0 2 * * ?'}}");
        Applier applier = applier(Author.LOCAL);

        assertThatThrownBy(() -> applier.delete(ResourceKind.SECRET, "login"))
                .hasMessageContaining("in use by depot:library");
        assertThatThrownBy(() -> applier.delete(ResourceKind.DEPOT, "library"))
                .hasMessageContaining("in use by pipeline:p");
        assertThatThrownBy(() -> applier.delete(ResourceKind.PIPELINE, "p"))
                .hasMessageContaining("in use by schedule:Every night");
        applier.delete(ResourceKind.SCHEDULE, "Every night");
        applier.delete(ResourceKind.PIPELINE, "p");
        assertThat(apply(CRAWL)).containsExactly("p CREATED");
        assertThat(pipeline("p").version()).isEqualTo(2);
    }

    @Test
    void pruningRemovesOnlyWhatCameFromThatFolder() throws IOException {
        Path team = Files.createDirectory(folder.resolve("team"));
        Files.writeString(team.resolve("kept.yaml"), crawl("kept", "sqlite:///x.db", ""));
        Path gone = Files.writeString(
                team.resolve("gone.yaml"), crawl("gone", "sqlite:///x.db", "schedule: {crons: ['0 2 * * *']}"));
        applier(Author.LOCAL).apply(ResourceFile.at(team), false, null).orThrow();
        save("other", "");
        Files.delete(gone);

        applier(Author.LOCAL)
                .apply(ResourceFile.at(team), false, team.toString())
                .orThrow();

        assertThat(new Pipelines(database).all()).extracting(Pipeline::name).containsExactly("kept", "other");
        assertThat(new Schedules(database).all()).isEmpty();
    }

    @Test
    void aPasswordInAnAddressLeavesTheTextAndSurvivesAnExport() {
        apply(crawl(
                "p", "metadata+postgresql://ann:pl@um@db/books", "notify: {webhooks: ['https://hooks.test/plum']}"));
        String exported = pipeline("p").specification().document().toYaml();

        assertThat(exported).contains("ann:{KEPT_SOURCE_PASSWORD}@db").doesNotContain("um");
        assertThat(apply(exported.replace("shallow", "deep"))).containsExactly("p UPDATED");
        assertThat(address("p").password()).hasValue("pl@um");
        assertThat(attempt(exported.replace("name: p", "name: q")).problems().toString())
                .contains("does not hold");
    }

    @Test
    void projectedValuesAreEncodedAndAnEntrySetByHandOutlastsItsFile() {
        apply(SECRET, crawl("p", "postgresql://{USER}:{PW}@db:{PORT}/books", """
                use: {projection: {secrets: [{id: login, contextAlias: s}], projections: {envVars: [
                  {key: USER, template: "{{ secrets['s'].username | base64_decode }}"},
                  {key: PW, template: "{{ secrets['s'].password | base64_decode }}"},
                  {key: PORT, template: "{{ secrets['s'].port | base64_decode }}"}]}}}"""));
        assertThatThrownBy(() -> address("p")).hasMessageContaining("cairn secret set login port");

        applier(Author.LOCAL).setSecret("login", "port", "6000");
        apply(SECRET.replace("ann", "bob"));

        assertThat(address("p")).hasToString("postgresql://bob@db:6000/books");
        assertThat(address("p").password()).hasValue("p@ss/A 007");
    }

    @Test
    void theOlderFormsWorkAndASinkNeedsRw() {
        apply(
                "{name: old-r, version: v1, type: instance-secret, instance-secret: {type: key-value-properties, acl: r, data: {username: ann, password: x}}}",
                "{name: library, version: v1, type: depot, layer: user, depot: {type: JDBC, external: true, secrets: [{name: old-r, allkeys: true}],"
                        + " jdbc: {subprotocol: postgresql, host: db, database: books, params: {sslmode: disable}}}}",
                CRAWL);

        assertThat(address("p")).hasToString("postgresql://ann@db/books?sslmode=disable");
        assertThat(attempt(
                                "{name: l, version: v1alpha, type: cairn, spec: {type: batch, compute: local, source: {address: 'sqlite:///x.db', options: {source_table: t}},"
                                        + " sink: {address: 'dataos://library', options: {dest_table: t, incremental_strategy: append}}}}")
                        .problems()
                        .toString())
                .contains("needs the purpose rw");
    }

    @Test
    void aScheduleTakesItsAuthorsZoneOnce() {
        save("p", "");
        String schedule = "{name: s, type: schedule, spec: {pipeline: p, cron: 0 2 * * *}}";
        applier(API).apply(List.of(ResourceFile.of("a", schedule)), false, null).orThrow();
        applier(new Author("bob", true, ZoneOffset.UTC))
                .apply(List.of(ResourceFile.of("a", schedule)), false, null)
                .orThrow();

        assertThat(new Schedules(database).all().get(0).timetable().zone()).isEqualTo(API.zone());
    }

    @Test
    void theApiReachesOnlyAllowedFoldersAndNeverCairnsOwnFiles() throws IOException {
        Path open = Files.createDirectories(folder.resolve("open/home")).getParent();
        Files.createSymbolicLink(open.resolve("link.db"), folder.resolve("outside.db"));
        Function<String, Outcome> viaApi = path -> applier(API)
                .apply(List.of(ResourceFile.of("a", crawl("p", "sqlite://" + folder + path, ""))), false, null);

        for (String outside : List.of("/outside.db", "/open/../outside.db", "/open/link.db", "/open-not/x.db")) {
            assertThat(viaApi.apply(outside).problems().toString()).as(outside).contains("allowed_folders");
        }
        for (String own : List.of("/catalog.db", "/catalog.db-wal", "/open/home/secret.key", "/open/home")) {
            assertThat(viaApi.apply(own).problems().toString()).as(own).contains("own store or key");
        }
        viaApi.apply("/open/later.db").orThrow();
        Files.createSymbolicLink(open.resolve("later.db"), folder.resolve("catalog.db"));
        assertThatThrownBy(() -> address("p")).hasMessageContaining("own store or key");
    }

    @Test
    void takingValuesOutOfASecretsFileLosesNone() {
        apply(SECRET);
        String exported =
                Resources.read(database.sql()).get(ResourceKind.SECRET, "login").toYaml();
        assertThat(apply(exported)).containsExactly("login UNCHANGED");
        assertThat(apply(exported + "description: Ours")).containsExactly("login UPDATED");
        assertThat(secrets.reveal("login")).containsOnlyKeys("username", "password");

        applier(Author.LOCAL).setSecret("login", "password", "plum");
        apply("{name: login, version: v2alpha, type: secret, secret: {data: {user: bob}}}");

        assertThat(secrets.reveal("login")).isEqualTo(Map.of("user", "bob", "password", "plum"));
    }

    @Test
    void aPasswordsFileMayEndWithALineBreak() throws IOException {
        Files.writeString(folder.resolve("password"), "plum\r\n");
        Files.writeString(folder.resolve("key.pem"), "one\ntwo\n");
        Path file = Files.writeString(
                folder.resolve("login.yaml"),
                "{name: login, version: v2alpha, type: secret, secret: {files: {password: password, private_key: key.pem}}}");

        applier(Author.LOCAL).apply(ResourceFile.at(file), false, null).orThrow();

        assertThat(secrets.reveal("login")).isEqualTo(Map.of("password", "plum", "private_key", "one\ntwo\n"));
    }

    @Test
    void aDepotMayNotShowAPasswordInsideAnAddress() {
        for (String uri :
                List.of("postgresql://ann:plum@db/lake", "jdbc:postgresql://db/lake?user=ann&password=plum")) {
            assertThat(attempt(
                                    "{name: lake, version: v2alpha, type: depot, spec: {type: lakehouse, spec: {catalog: jdbc, warehouse: /w, uri: '"
                                            + uri + "'}}}")
                            .problems()
                            .toString())
                    .contains("spec.spec.uri", "Move this into a secret")
                    .doesNotContain("plum");
        }
    }

    @Test
    void aLiteralVariableThatFillsAPasswordIsKeptWhateverItsName() {
        apply(crawl(
                "p",
                "postgresql://{WHO}:{PW}@db/books",
                "use: {projection: {projections: {envVars: [{key: WHO, template: ann}, {key: PW, template: plum}]}}}"));
        String exported = pipeline("p").specification().document().toYaml();

        assertThat(exported).contains("ann").doesNotContain("plum");
        assertThat(apply(exported)).containsExactly("p UNCHANGED");
        assertThat(address("p").password()).hasValue("plum");
    }

    @Test
    void aLoadThroughTheApiCannotNameTheStoresDatabaseInItsTable() {
        String load = "{name: l, version: v1alpha, type: cairn, spec: {type: batch, compute: local,"
                + " source: {address: 'postgresql://db/books', options: {source_table: t}},"
                + " sink: {address: 'postgresql://db', options: {dest_table: store.cairn.account, incremental_strategy: append}}}}";
        applier(API).apply(List.of(ResourceFile.of("a", load)), false, null).orThrow();
        Resolver resolver = new Resolver(
                database,
                secrets,
                OutsideSecrets.NONE,
                NO_REPOSITORIES,
                new FileAccess(List.of(), List.of(), Address.parse("postgresql://db/store")));

        assertThat(resolver.source(pipeline("l")).location().database()).isEqualTo("books");
        assertThatThrownBy(() -> resolver.sink(pipeline("l"))).hasMessageContaining("own store");
    }

    private Address address(String pipeline) {
        return new Resolver(database, secrets, OutsideSecrets.NONE, NO_REPOSITORIES, access())
                .source(pipeline(pipeline))
                .address();
    }
}
