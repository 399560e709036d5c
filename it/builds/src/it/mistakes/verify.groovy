def log = new File(basedir, 'build.log').text
def failure = { module -> log.readLines().find { it.contains("on project $module: ") } }

assert failure('bad-seed') =~ /<seed>no\/such\.snapshot<\/seed>: .*Give a path/
assert failure('port-in-use') =~ /<port>\d+<\/port>: .*in use.*0/
assert failure('no-artifact') =~ /<seed>mvn:com.example.mistakes:absent:1.0<\/seed>: .*install the module/
assert failure('bad-setting') =~ /<tickTim>200<\/tickTim>: .*tickTime/
assert failure('setting-twice') =~ /<settings>: .*tickTime is given twice.*=100.*=5000/
assert failure('setting-as-pair') =~ /as in <skipACL>VALUE<\/skipACL>/
assert failure('logs-of-yaml') =~ /<logs>.*is a text seed/
assert failure('undecoded') =~ /<path> has characters that the locale's encoding/
assert failure('empty-entry') =~ /<seeds> has an entry that is empty/
assert failure('bad-fault') =~ /<fault>lose-replay op=create<\/fault>: .*lose-reply/
assert failure('bad-id') =~ /<id>\.\.\/classes<\/id>: .*letters/
assert failure('bad-parameter') =~ /<seed>.*The nearest is <seeds>/
assert failure('attach-too-soon') =~ /Put stop before attach/
assert failure('wrong-tree') =~ /<expected>.*expected\.yaml<\/expected>: .*differ/
assert log =~ /\/app\/mode.*(fast.*slow|slow.*fast)/
assert failure('damage') =~ /<source>.*data<\/source>: .*damage/
// Damage is when a report is most wanted.
assert new File(basedir, 'damage/target/zkstore/default/report.html').text.contains('The last tree is unknown')
assert failure('leftover') =~ /<id>default<\/id>: no such store has run/

assert log.count('is listening on') == log.count('has stopped')
assert !new File(basedir, 'bad-seed/target/zkstore/default').exists()
assert !new File(basedir, 'port-in-use/target/zkstore/second').exists()
