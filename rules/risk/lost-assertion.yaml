id: risk/lost-assertion
description: A test has lost its last assertion
severity: medium
languages: [javascript, typescript, python, java, kotlin, go, rust, csharp, php, ruby]
roles: [test, source]
max_per_file: 5
triggers:
  - tool: lost-assertion
message: 'The test `$name` no longer asserts anything, so it passes whatever the result is'
suggestion: Assert the result that is now right, or delete the test.
wrong_if: the test only has to show that nothing throws.
examples:
  bad:
    - path: sum.test.js
      certainty: likely
      line: 2
      before: |
        it('adds', () => {
          const sum = add(1, 2);
          expect(sum).toBe(3);
        });
      after: |
        it('adds', () => {
          const sum = add(1, 2);
        });
    - path: sum.test.js
      certainty: likely
      line: 3
      before: |
        it('adds', () => {
          const sum = add(1, 2);
          expect(sum).toBe(3);
        });
      after: |
        it('adds', () => {
          const sum = add(1, 2);
          expect(true).toBe(true);
        });
    - path: tests/test_sum.py
      certainty: likely
      before: |
        def test_adds():
            total = add(1, 2)
            assert total == 3
      after: |
        def test_adds():
            total = add(1, 2)
            # assert total == 3
    - path: tests/test_sum.py
      certainty: likely
      before: |
        def test_adds():
            total = add(1, 2)
            assert total == 3
      after: |
        def test_adds():
            total = add(1, 2)
            assert True
    - path: sum_test.go
      certainty: likely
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
          total := Add(1, 2)
          if total != 3 {
            t.Logf("got %d", total)
          }
        }
    - path: src/test/java/SumTest.java
      certainty: likely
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
          @Test
          void adds() {
            int total = add(1, 2);
          }
        }
    - path: tests/SumTests.cs
      certainty: likely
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
          [Fact]
          public void Adds() {
            var total = Add(1, 2);
          }
        }
    - path: spec/sum_spec.rb
      certainty: likely
      before: |
        it "adds" do
          total = add(1, 2)
          expect(total).to eq(3)
        end
      after: |
        it "adds" do
          total = add(1, 2)
        end
    - path: tests/SumTest.php
      certainty: likely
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
            $total = add(1, 2);
            $this->assertTrue(true);
          }
        }
    - path: sum.test.js
      certainty: likely
      before: it('adds', () => { expect(add(1, 2)).toBe(3); });
      after: it('adds', () => { expect(add(1, 2)); });
  good:
    - path: sum.test.js
      before: |
        it('adds', () => {
          const sum = add(1, 2);
          expect(sum).toBe(3);
        });
      after: |
        it('adds', () => {
          const sum = add(1, 2);
          checkSum(sum, 3);
        });
    - path: sum.test.js
      before: |
        it('adds', () => {
          const sum = add(1, 2);
          expect(sum).toBe(3);
          expect(sum).toBeDefined();
        });
      after: |
        it('adds', () => {
          const sum = add(1, 2);
          expect(sum).toBe(3);
        });
    - path: tests/SumTest.php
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
            $total = add(1, 2);
            $total->assertStatus(200);
          }
        }
