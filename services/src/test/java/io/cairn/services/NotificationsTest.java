package io.cairn.services;

import static org.assertj.core.api.Assertions.assertThat;

import com.icegreen.greenmail.util.GreenMail;
import com.icegreen.greenmail.util.ServerSetupTest;
import com.sun.net.httpserver.HttpServer;
import io.cairn.pipelines.format.Fields;
import io.cairn.pipelines.runs.Run;
import io.cairn.pipelines.runs.RunStatus;
import io.cairn.services.access.User;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class NotificationsTest extends Applying {
    private final GreenMail mail = new GreenMail(ServerSetupTest.SMTP.dynamicPort());

    @BeforeEach
    void startMail() throws IOException {
        mail.start();
        reopen("smtp: {host: 127.0.0.1, port: " + mail.getSmtp().getPort() + ", from: cairn@example.org}");
    }

    @AfterEach
    void stopMail() {
        mail.stop();
    }

    @Test
    void failuresAreMailedAndAScheduleTellsOfSuccessToo() throws Exception {
        apply(
                metadata(
                        "p",
                        "shallow",
                        "sqlite://" + directory.resolve("shop.db"),
                        "notify: {emails: ops@example.org}"),
                "{name: s, type: schedule, spec: {pipeline: p, cron: 0 2 * * *, notificationEmails: 'a@example.org, b@example.org'}}");
        run("p");
        file("sqlite", "shop.db", "create table t (x)");
        run("p");
        cairn.schedules()
                .fireIfDue(cairn.schedules().all().get(0).id(), Instant.now().plus(Duration.ofDays(2)));
        cairn.startWorking();
        until(() -> mail.getReceivedMessages().length == 3);

        assertThat(mail.getReceivedMessages())
                .extracting(message -> message.getHeader("To")[0] + " " + message.getSubject())
                .containsExactlyInAnyOrder(
                        "ops@example.org Cairn: p failed (run 1)",
                        "a@example.org Cairn: p succeeded (run 3)",
                        "b@example.org Cairn: p succeeded (run 3)");
        assertThat(mail.getReceivedMessagesForDomain("ops@example.org")[0]
                        .getContent()
                        .toString())
                .contains("There is no file");
    }

    @Test
    void aWebhookThatFailsIsTriedAgainAndItsPathIsNeverShown() throws IOException {
        List<String> bodies = new CopyOnWriteArrayList<>();
        HttpServer hook = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        hook.createContext("/plum", exchange -> {
            bodies.add(new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.UTF_8));
            exchange.sendResponseHeaders(bodies.size() == 1 ? 503 : 204, -1);
            exchange.close();
        });
        hook.start();
        try {
            apply(metadata(
                    "p",
                    "shallow",
                    file("sqlite", "shop.db", "create table t (x)"),
                    "notify: {on: [succeeded], webhooks: ['http://127.0.0.1:"
                            + hook.getAddress().getPort() + "/plum']}"));
            Run run = run("p");
            Stream.of(0, 2, 99)
                    .forEach(minutes -> cairn.outbox().deliverDue(Instant.now().plus(Duration.ofMinutes(minutes))));

            assertThat(run.status()).isEqualTo(RunStatus.SUCCEEDED);
            assertThat(bodies)
                    .hasSize(2)
                    .allSatisfy(body -> assertThat(Fields.fromJson(body).entries())
                            .containsEntry("status", "SUCCEEDED")
                            .containsEntry("pipeline", "p"));
            assertThat(cairn.runs().log(run.id(), 0).toString())
                    .contains("status 503")
                    .doesNotContain("plum");
        } finally {
            hook.stop(0);
        }
    }

    @Test
    void ownersHearOfBreakingChangesAndNewSensitiveColumnsOnce() throws Exception {
        String address =
                file("sqlite", "shop.db", "create table orders (id integer, note text)", "create table gone (x)");
        apply(metadata("shallow", "shallow", address, "notify: {owners: true}"), metadata("deep", "deep", address, ""));
        run("deep");
        run("shallow");
        cairn.users().add("ann", new User.Edit(null, "long enough", "ann@example.org", null));
        Stream.of("orders", "gone")
                .forEach(name -> cairn.catalog().curations().setOwners(asset(name), List.of("ann"), null));
        file(
                "sqlite",
                "shop.db",
                "alter table orders drop column note",
                "alter table orders add column home_email text",
                "drop table gone");

        run("deep");
        run("deep");

        assertThat(mail.getReceivedMessagesForDomain("ann@example.org")).hasSize(1);
        assertThat(mail.getReceivedMessages()[0].getContent().toString())
                .contains("lost the column note", "new sensitive column, home_email [pii.email]", "gone is gone");
    }
}
