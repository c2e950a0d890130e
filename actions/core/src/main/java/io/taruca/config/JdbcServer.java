package io.taruca.config;

/** A server that speaks HiveServer2's protocol, and the two keys that may give its URL. */
public enum JdbcServer {
    HIVE("HiveServer2", Key.HIVE_URL, Key.HIVE_URL_FILE),
    IMPALA("Impala", Key.IMPALA_URL, Key.IMPALA_URL_FILE);

    private final String title;
    private final Key url;
    private final Key urlFile;

    JdbcServer(String title, Key url, Key urlFile) {
        this.title = title;
        this.url = url;
        this.urlFile = urlFile;
    }

    public Key url() {
        return url;
    }

    public Key urlFile() {
        return urlFile;
    }

    public boolean isGiven(Config config) {
        return config.stated(url).isPresent() || config.stated(urlFile).isPresent();
    }

    void check(Config config) {
        if (!Secrets.passwordsIn(config.stated(url).orElse("")).isEmpty()) {
            config.problem(url, "holds a password; put the URL in a file and name that in " + urlFile);
        }
        if (config.stated(url).isPresent() && config.stated(urlFile).isPresent()) {
            config.problem(url, "contradicts " + urlFile + "; set only one");
        }
    }

    @Override
    public String toString() {
        return title;
    }
}
