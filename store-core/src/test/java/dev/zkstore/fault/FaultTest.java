package dev.zkstore.fault;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.zkstore.model.ErrorCode;
import dev.zkstore.model.ZkStoreException;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FaultTest {
  @Test
  void textAndTypedRulesSayOneThing() {
    assertThat(Fault.parse("lose-reply op=create path=/locks/** times=1"))
        .isEqualTo(Fault.loseReply().op(Operation.CREATE).path("/locks/**").times(1));
    assertThat(Fault.parse("fail error=-102 op=setData,delete"))
        .isEqualTo(Fault.fail(ErrorCode.NO_AUTH).op(Operation.DELETE, Operation.SET_DATA));
    assertThat(Fault.parse("delay by=2s seed=4 probability=0.5"))
        .isEqualTo(Fault.delay(Duration.ofSeconds(2)).probability(0.5, 4));
    assertThat(Fault.parse("powerLoss")).isEqualTo(Fault.of(Action.Event.POWER_LOSS));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "hold op=getData path=\"/a b/\"\"c\"\"\" session=0x1f after=2 times=3",
        "lose-reply probability=0.25 seed=-9 then=expire-session,crash",
        "fail error=BadVersion op=multi",
        "delay by=90s",
        "read-only"
      })
  void textRoundTrips(String text) {
    assertThat(Fault.parse(text)).hasToString(text);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\uFEFFlose-reply op=create path=/q/**\r\n",
        "\n   lose-reply\n\top = create\n   path='/q/**'  ",
        "LoseReply\u00a0OP=CREATE path=\"/q/**\""
      })
  void textAsPeopleTypeItIsTheSameRule(String text) {
    assertThat(Fault.parse(text)).hasToString("lose-reply op=create path=/q/**");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      loose-reply                      | unknown fault "loose-reply". Did you mean lose-reply?
      op=create                        | it must start with one of lose-reply, lose-request
      hold op=craete                   | unknown op "craete". Did you mean create? The choices are create, delete
      hold pth=/a                      | unknown key "pth". Did you mean path?
      hold path=/a b                   | expected key=value at "b"
      hold path=a/**                   | must start with /
      hold times=once                  | times needs a number such as 2, not "once"
      hold times=0                     | times must be at least 1
      hold op=create op=delete         | op is given twice
      hold probability=50              | probability must be above 0 and at most 1
      hold seed=1                      | seed goes with probability
      hold by=1s                       | by goes with delay only
      hold then=hold                   | unknown event "hold"
      delay                            | delay needs a time
      delay by=250                     | "250" is not a duration
      fail op=getData error=NodeExists | getData cannot fail with NodeExists. Its errors are [NoNode, NoAuth]
      fail error=ConnectionLoss        | Use lose-reply or lose-request
      fail error=SessionExpired        | use expire-session
      """)
  void badTextNamesTheWordAndTheChoices(String text, String message) {
    assertThatThrownBy(() -> Fault.parse(text))
        .isInstanceOf(ZkStoreException.class)
        .hasMessageContaining(message);
  }
}
