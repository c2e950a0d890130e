package io.taruca.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.taruca.config.Config;
import io.taruca.config.JdbcServer;
import io.taruca.config.Secrets;
import io.taruca.config.Settings;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.Map;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.security.token.Token;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class HiveUrlTest {
    private static final String TLS = "jdbc:hive2://127.0.0.1:1/db;ssl=true;sslTrustStore=/t.jks";
    private static final String HTTP = TLS + ";transportMode=http";

    private static HiveUrl hive(String text) {
        return new HiveUrl(JdbcServer.HIVE, text);
    }

    @Test
    void oozieGetsNoPasswordAndNoTrustStoreThatItsDriverNeedsOneFor() {
        String secrets = ";trustStorePassword=trust;user=u;password=login;principal=hive/h@R";
        assertThat(hive(HTTP + secrets).withoutLogin())
                .isEqualTo(hive(HTTP).withoutLogin())
                .isEqualTo("jdbc:hive2://127.0.0.1:1/db;ssl=true;transportMode=http");
        assertThat(hive(TLS + secrets).withoutLogin()).isEqualTo(TLS);
    }

    @Test
    void hivesTokenIsNotOfferedToImpala() {
        UserGroupInformation launcher = UserGroupInformation.createRemoteUser("etl");
        launcher.addToken(new Token<>(new byte[0], new byte[0], new Text("kind"), new Text("hiveserver2ClientToken")));
        String text = "jdbc:hive2://127.0.0.1:1/;principal=p/h@R";
        assertThat(hive(text).toConnect(launcher).text()).endsWith("/;auth=delegationToken");
        assertThat(new HiveUrl(JdbcServer.IMPALA, text).toConnect(launcher).text())
                .isEqualTo(text);
    }

    @Test
    void aParameterIsReplacedBeforeTheSettingsThatFollowIt() {
        assertThat(hive(TLS + ";a=?b=c;d=e").with("a", "1").text()).isEqualTo(TLS + ";a=1?b=c;d=e");
    }

    @Test
    void aTrustStoreThatIsMissingOrShowsNothingIsNamedWithItsCure(@TempDir Path dir) throws Exception {
        Path file = dir.resolve("my store");
        HiveUrl url = hive(HTTP).with("sslTrustStore", file.toUri().getRawPath());
        assertThatThrownBy(() -> new TrustStore(url))
                .hasMessageContainingAll("CONFIG_INVALID", "Correct sslTrustStore");
        KeyStore empty = KeyStore.getInstance("PKCS12");
        empty.load(null, null);
        try (OutputStream out = Files.newOutputStream(file)) {
            empty.store(out, "secret".toCharArray());
        }
        assertThatThrownBy(() -> new TrustStore(url))
                .hasMessageContainingAll("CONFIG_INVALID", "Add ;trustStorePassword=");
    }

    @ParameterizedTest
    @EnumSource(JdbcServer.class)
    void aPasswordIsTakenOnlyFromTheFile(JdbcServer server) {
        String url = "jdbc:hive2://127.0.0.1:1/;password=s3cret";
        Config config = new Settings(Config.of(Map.of(server.url().toString(), url))).config();
        assertThatThrownBy(config::check)
                .hasMessageContaining(server.urlFile().toString())
                .hasMessageNotContaining("s3cret");
        assertThat(Secrets.isSecret("production." + server.url(), url)).isTrue();
    }
}
