package io.cairn.services;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairn.catalog.model.ColumnProfile;
import io.cairn.catalog.model.Figures;
import io.cairn.pipelines.ProfileSettings;
import io.cairn.pipelines.runs.Run;
import io.cairn.pipelines.runs.RunStatus;
import io.cairn.testing.TestDatabase;
import io.cairn.testing.TestPostgres;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

@EnabledIfEnvironmentVariable(named = "CAIRN_REFERENCE_DATA", matches = ".+")
class PagilaDeepCrawlTest extends DeepCrawling {
    @Test
    void tagsPeoplesDataAndStoresExactFigures() throws SQLException {
        try (TestDatabase postgres = TestPostgres.shared().createDatabase()) {
            Path folder = Path.of(System.getenv("CAIRN_REFERENCE_DATA"), "databases");
            postgres.load(folder.resolve("pagila-schema.sql"));
            postgres.load(folder.resolve("pagila-data.sql"));
            // PostgreSQL takes seconds for each reading of this view.
            Run run = deepCrawl(postgres.address(), new ProfileSettings(null, null, null, List.of("actor_info"), null));
            assertThat(run.status()).isEqualTo(RunStatus.SUCCEEDED);

            assertThat(labels("customer.email")).containsExactly("pii.email CLASSIFIER");
            assertThat(labels("customer_list.name")).containsExactly("pii.person_name PROPAGATED");
            assertThat(profile("customer_list.phone").figures()).isEqualTo(Figures.NONE);
            assertThat(tags("film.title")).isEmpty();
            ColumnProfile amount = profile("payment.amount");
            try (Connection connection = postgres.connect();
                    Statement statement = connection.createStatement();
                    ResultSet row = statement.executeQuery(
                            "select count(*), count(distinct amount), min(amount), max(amount) from payment")) {
                assertThat(row.next()).isTrue();
                assertThat(List.of(
                                amount.dataset().rowCount(),
                                amount.distinctCount(),
                                amount.figures().min(),
                                amount.figures().max()))
                        .isEqualTo(List.of(row.getLong(1), row.getLong(2), row.getString(3), row.getString(4)));
            }
        }
    }
}
