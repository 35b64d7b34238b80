id: risk/skipped-test
description: A test that ran is now skipped
severity: medium
languages: [javascript, typescript, python, java, kotlin, go, rust, csharp, php, ruby]
roles: [test, source]
max_per_file: 5
triggers:
  - tool: skipped-test
message: 'The $what `$name` is now skipped, so the suite passes whether or not that code works'
suggestion: Mend the test or the code, or give the reason or a link in the skip. Delete the test if its behaviour is gone.
wrong_if: the skip is temporary, and something tracks its removal.
examples:
  bad:
    - path: sum.test.js
      certainty: proved
      line: 1
      before: |
        it('adds', () => {
          const sum = add(1, 2);
          expect(sum).toBe(3);
        });
      after: |
        it.skip('adds', () => {
          const sum = add(1, 2);
          expect(sum).toBe(3);
        });
    - path: sum.test.ts
      certainty: proved
      before: |
        describe('sum', () => {
          it('adds', () => expect(add(1, 2)).toBe(3));
        });
      after: |
        xdescribe('sum', () => {
          it('adds', () => expect(add(1, 2)).toBe(3));
        });
    - path: tests/test_sum.py
      certainty: proved
      before: |
        def test_adds():
            total = add(1, 2)
            assert total == 3
      after: |
        @pytest.mark.skip(reason="flaky")
        def test_adds():
            total = add(1, 2)
            assert total == 3
    - path: sum_test.go
      certainty: proved
      line: 4
      before: |
        package sum

        func TestAdds(t *testing.T) {
          total := Add(1, 2)
          if total != 3 {
            t.Errorf("got %d", total)
          }
        }
      after: |
        package sum

        func TestAdds(t *testing.T) {
          t.Skip("flaky")
          total := Add(1, 2)
          if total != 3 {
            t.Errorf("got %d", total)
          }
        }
    - path: src/test/java/SumTest.java
      certainty: proved
      before: |
        class SumTest {
          @Test
          void adds() {
            int total = add(1, 2);
            assertEquals(3, total);
          }
        }
      after: |
        class SumTest {
          @Disabled
          @Test
          void adds() {
            int total = add(1, 2);
            assertEquals(3, total);
          }
        }
    - path: tests/SumTests.cs
      certainty: proved
      before: |
        class SumTests {
          [Fact]
          public void Adds() {
            var total = Add(1, 2);
            total.Should().Be(3);
          }
        }
      after: |
        class SumTests {
          [Fact(Skip = "flaky")]
          public void Adds() {
            var total = Add(1, 2);
            total.Should().Be(3);
          }
        }
    - path: spec/sum_spec.rb
      certainty: proved
      before: |
        it "adds" do
          total = add(1, 2)
          expect(total).to eq(3)
        end
      after: |
        xit "adds" do
          total = add(1, 2)
          expect(total).to eq(3)
        end
    - path: tests/SumTest.php
      certainty: proved
      before: |
        <?php
        class SumTest extends TestCase {
          public function test_adds() {
            $total = add(1, 2);
            $this->assertSame(3, $total);
          }
        }
      after: |
        <?php
        class SumTest extends TestCase {
          public function test_adds() {
            $this->markTestSkipped();
            $total = add(1, 2);
            $this->assertSame(3, $total);
          }
        }
    - path: src/sum.rs
      certainty: proved
      before: |
        #[test]
        fn adds() {
            let total = add(1, 2);
            assert_eq!(total, 3);
        }
      after: |
        #[test]
        #[ignore]
        fn adds() {
            let total = add(1, 2);
            assert_eq!(total, 3);
        }
  good:
    - path: tests/test_sum.py
      before: |
        def test_adds():
            total = add(1, 2)
            assert total == 3
      after: |
        @pytest.mark.skipif(WINDOWS, reason="no fork")
        def test_adds():
            total = add(1, 2)
            assert total == 3
    - path: sum_test.go
      before: |
        package sum

        func TestAdds(t *testing.T) {
          total := Add(1, 2)
          if total != 3 {
            t.Errorf("got %d", total)
          }
        }
      after: |
        package sum

        func TestAdds(t *testing.T) {
          if testing.Short() {
            t.Skip("slow")
          }
          total := Add(1, 2)
          if total != 3 {
            t.Errorf("got %d", total)
          }
        }
    - path: sum.test.js
      before: |
        it('adds', () => {
          const sum = add(1, 2);
          expect(sum).toBe(3);
        });
      after: |
        it('adds', () => {
          test.skip(isMobile, 'no keyboard');
          const sum = add(1, 2);
          expect(sum).toBe(3);
        });
    - path: sum.test.js
      before: |
        it.skip('adds', () => {
          const sum = add(1, 2);
          expect(sum).toBe(3);
        });
      after: |
        it.skip('adds', () => {
          const sum = add(1, 2);
          expect(sum).toEqual(3);
        });
