package io.cairn.pipelines.notifications;

import static io.cairn.catalog.jooq.Tables.NOTIFICATION;
import static java.util.Objects.requireNonNull;

import io.cairn.catalog.store.Database;
import io.cairn.catalog.store.Stored;
import io.cairn.catalog.store.Transaction;
import io.cairn.core.CairnException;
import io.cairn.pipelines.runs.LogLine;
import io.cairn.pipelines.runs.Runs;
import io.cairn.pipelines.secrets.Secrets;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.jooq.Condition;
import org.jooq.Record;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/**
 * Messages that wait in the store until they are delivered, at least once. A failure is tried again with back-off for
 * about eight hours, goes to the run's log, and never changes the run's status.
 */
public final class Outbox {
    private static final int MOST_ATTEMPTS = 10;
    private static final String RECIPIENT = "to";
    private static final String TOKEN = "token";

    /** How a message travels. */
    public enum Channel {
        MAIL,
        WEBHOOK
    }

    private final Database database;
    private final Secrets secrets;
    private final @Nullable MailSettings mail;

    public Outbox(Database database, Secrets secrets, @Nullable MailSettings mail) {
        this.database = database;
        this.secrets = secrets;
        this.mail = mail;
    }

    /** The recipient is stored encrypted, since a webhook's address is often its password. */
    public void add(
            Transaction transaction, long runId, Channel channel, String recipient, String subject, String body) {
        if (channel == Channel.MAIL && mail == null) {
            Runs.addToLog(
                    transaction,
                    runId,
                    LogLine.Level.WARNING,
                    "No mail was sent to " + recipient + ". Set smtp in cairn.yaml.");
            return;
        }
        insert(transaction, runId, channel, recipient, subject, body);
    }

    /** A webhook call that may carry a bearer token. */
    public void post(Transaction transaction, long runId, String url, @Nullable String token, String json) {
        secrets.set(transaction, secretOf(insert(transaction, runId, Channel.WEBHOOK, url, "", json)), TOKEN, token);
    }

    private long insert(
            Transaction transaction, long runId, Channel channel, String recipient, String subject, String body) {
        long id = transaction.nextId();
        transaction
                .sql()
                .insertInto(
                        NOTIFICATION,
                        NOTIFICATION.ID,
                        NOTIFICATION.RUN_ID,
                        NOTIFICATION.CHANNEL,
                        NOTIFICATION.SUBJECT,
                        NOTIFICATION.BODY,
                        NOTIFICATION.ATTEMPTS,
                        NOTIFICATION.DUE_AT)
                .values(id, runId, channel.name(), Stored.text(subject), Stored.text(body), 0, transaction.now())
                .execute();
        secrets.set(transaction, secretOf(id), RECIPIENT, recipient);
        return id;
    }

    public void deliverDue(Instant now) {
        Condition sendable = mail == null ? NOTIFICATION.CHANNEL.ne(Channel.MAIL.name()) : DSL.noCondition();
        for (Record message : database.sql()
                .selectFrom(NOTIFICATION)
                .where(NOTIFICATION.DUE_AT.le(now.toEpochMilli()), sendable)
                .orderBy(NOTIFICATION.ID)
                .fetch()) {
            if (claim(message)) {
                deliver(message);
            }
        }
    }

    /** Puts the next attempt off first, so that no other process sends it meanwhile. */
    private boolean claim(Record message) {
        int attempts = message.get(NOTIFICATION.ATTEMPTS);
        return database.writeAndGet(transaction -> transaction
                        .sql()
                        .update(NOTIFICATION)
                        .set(NOTIFICATION.ATTEMPTS, attempts + 1)
                        .set(
                                NOTIFICATION.DUE_AT,
                                transaction.now()
                                        + Duration.ofMinutes(1L << attempts).toMillis())
                        .where(NOTIFICATION.ID.eq(message.get(NOTIFICATION.ID)), NOTIFICATION.ATTEMPTS.eq(attempts))
                        .execute())
                == 1;
    }

    private void deliver(Record message) {
        long id = message.get(NOTIFICATION.ID);
        boolean last = message.get(NOTIFICATION.ATTEMPTS) + 1 >= MOST_ATTEMPTS;
        try {
            Map<String, String> kept = secrets.reveal(secretOf(id));
            String recipient = requireNonNull(kept.get(RECIPIENT));
            if (message.get(NOTIFICATION.CHANNEL).equals(Channel.MAIL.name())) {
                Delivery.mail(
                        requireNonNull(mail),
                        recipient,
                        message.get(NOTIFICATION.SUBJECT),
                        message.get(NOTIFICATION.BODY));
            } else {
                Delivery.webhook(recipient, kept.get(TOKEN), message.get(NOTIFICATION.BODY));
            }
        } catch (CairnException e) {
            database.write(transaction -> Runs.addToLog(
                    transaction,
                    message.get(NOTIFICATION.RUN_ID),
                    LogLine.Level.WARNING,
                    e.getMessage() + (last ? " It was given up." : " It will be tried again.")));
            if (!last) {
                return;
            }
        }
        database.write(transaction -> {
            transaction
                    .sql()
                    .deleteFrom(NOTIFICATION)
                    .where(NOTIFICATION.ID.eq(id))
                    .execute();
            secrets.replace(transaction, secretOf(id), Map.of());
        });
    }

    private static String secretOf(long id) {
        return "#notification:" + id;
    }
}
